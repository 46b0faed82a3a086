set(component protobuf-c)
set(files protobuf-c/protobuf-c.c)
