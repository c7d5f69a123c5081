# All that reads what a server sends, without I/O, so that tests and the fuzzer can drive it.
add_library(interact_chat STATIC
    audience.c chat_message.c chat_settings.c dialogue.c irc_line.c viewer_table.c)
target_include_directories(interact_chat PUBLIC .)
target_link_libraries(interact_chat PUBLIC interact_base interact_bridge interact_ini)

interact_add_bridge(chat feed.c main.c stream.c)
target_link_libraries(interact-chat PRIVATE interact_chat PkgConfig::INTERACT_CHAT_DEPENDS)
