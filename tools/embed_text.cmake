# usage: cmake -DINPUT=web/page.css -DOUTPUT=page_css.c -DNAME=ks_web_page_css -P embed_text.cmake
# Turns a text file into a C string of that name.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${OUTPUT} "const char ${NAME}[] = {${bytes}0};\n")
