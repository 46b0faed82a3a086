# The curves are the code under test, so they take the build's optimisation level, as the libraries
# beside them do. The unit's driver goes with the adapter, at -O2, and has one price at every level.
set(here "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB sources CONFIGURE_DEPENDS "${here}/curves/*.cpp")
add_library(${library} STATIC ${sources})
target_include_directories(${library} PRIVATE "${device}")
# This library is ours, so it keeps its warnings and checks.
list(REMOVE_ITEM options -w)
list(FILTER options EXCLUDE REGEX "no-sanitize")
target_compile_options(${library} PRIVATE ${options} -fno-exceptions)

if(ESP_PLATFORM)
    target_sources(${adapter} PRIVATE "${here}/unit/esp_idf.cpp")
    # ESP-IDF 6 has the unit's registers there.
    target_link_libraries(${adapter} PRIVATE $<TARGET_NAME_IF_EXISTS:idf::esp_hal_security>)
else()
    target_sources(${adapter} PRIVATE "${here}/unit/stand_in.cpp")
    target_link_libraries(${library} PRIVATE espbench_warnings)
endif()
