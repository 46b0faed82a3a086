set(component http_parser)
set(files http_parser.c)
