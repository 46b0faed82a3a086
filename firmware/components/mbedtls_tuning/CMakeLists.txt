# The header reaches every component through project_include.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/replacements.cmake")
idf_component_register(SRCS ${tuning_sources} REQUIRES mbedtls)
target_link_libraries(${COMPONENT_LIB} INTERFACE ${tuning_link_options})
