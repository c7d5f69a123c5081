interact_module(font
    SOURCES stroke_font.c)
