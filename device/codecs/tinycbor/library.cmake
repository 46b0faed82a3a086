set(files src/cborencoder.c src/cborparser.c)
set(includes "${source}/src")
