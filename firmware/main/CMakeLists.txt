idf_component_register(SRCS main.cpp PRIV_REQUIRES espbench)
target_link_libraries(${COMPONENT_LIB} INTERFACE espbench_codec_roots)

# The cases make their own certificate bundle. Defining the ends of ESP-IDF's leaves Mozilla's roots
# out of the image, whichever of them an sdkconfig chooses.
foreach(edge start end)
    target_link_libraries(${COMPONENT_LIB} INTERFACE "-Wl,--defsym=_binary_x509_crt_bundle_${edge}=0")
endforeach()
