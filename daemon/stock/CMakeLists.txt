interact_module(stock
    SOURCES stock.c stock_scripts.c
    USES base ini)

# Compiles the stock scripts and settings into the daemon, which then runs from wherever it is put.
file(GLOB stock_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/scripts/*/*.lua ${PROJECT_SOURCE_DIR}/config/*/*.ini)
if(NOT INTERACT_XR)
    list(FILTER stock_files EXCLUDE REGEX "/xr\\.|/grasps/|/simulator/")
endif()
foreach(path IN LISTS stock_files)
    interact_embed(${path} text)
    get_filename_component(folder ${path} DIRECTORY)
    get_filename_component(name ${path} NAME_WLE)
    get_filename_component(file ${path} NAME)
    string(APPEND stock_rows "{\"${folder}\", \"${name}\", \"${file}\", (const char[])${text}},\n")
endforeach()
file(CONFIGURE OUTPUT stock_files.inc CONTENT "${stock_rows}")
target_include_directories(interact_stock PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
