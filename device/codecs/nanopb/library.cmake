set(files pb_common.c pb_decode.c pb_encode.c)
