set(component json)  # Until ESP-IDF 6.
set(files cJSON.c)
