find_package(Threads REQUIRED)
add_subdirectory(common)

option(INTERACT_OPENRGB "interact-openrgb" ON)
if(INTERACT_OPENRGB)
    add_subdirectory(openrgb)
endif()

interact_option(INTERACT_CHAT "interact-chat" openssl>=3)
if(INTERACT_CHAT)
    add_subdirectory(chat)
endif()

interact_option(INTERACT_CARDS "interact-cards" libpcsclite)
if(INTERACT_CARDS)
    add_subdirectory(cards)
endif()
