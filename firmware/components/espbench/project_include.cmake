# For every project that has this component, a user's own included.
include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/idf-versions.cmake")
