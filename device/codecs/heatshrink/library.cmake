set(files heatshrink_decoder.c heatshrink_encoder.c)
