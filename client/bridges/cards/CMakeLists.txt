interact_add_bridge(cards card.c main.c watcher.c)
target_link_libraries(interact-cards PRIVATE PkgConfig::INTERACT_CARDS_DEPENDS Threads::Threads)
