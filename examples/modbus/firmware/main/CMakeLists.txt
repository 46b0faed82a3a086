idf_component_register(SRCS main.cpp ../../cases.cpp ../../modbus.cpp PRIV_REQUIRES espbench)
