interact_module(desktop_kwin
    SOURCES kwin.c
    USES bus)

interact_embed(backends/kwin/script.js text)
file(CONFIGURE OUTPUT kwin_script.inc CONTENT "static const char script[] = ${text};\n")
target_include_directories(interact_desktop_kwin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
