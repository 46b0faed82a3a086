add_executable(stand-in esptool.cpp idf.cpp main.cpp
               $<$<BOOL:${WIN32}>:${PROJECT_SOURCE_DIR}/packaging/espbench.rc>)
target_link_libraries(stand-in PRIVATE espbench_warnings)
target_link_libraries(stand-in PRIVATE $<TARGET_NAME_IF_EXISTS:espbench_utf8_paths>)
