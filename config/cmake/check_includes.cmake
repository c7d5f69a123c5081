# Fails if a file includes a header of a module that its target does not name. The compiler would find
# such a header whenever some other module uses it. layers.cmake runs this script, with:
#
#   target           the target's name
#   files            its sources; their own headers are checked too
#   own_folders      where it keeps headers, besides the folder of each file
#   allowed_folders  where the modules that it names keep theirs
cmake_minimum_required(VERSION 3.18)

# Gives the header's path in the first of the folders that has it, or else "".
function(find_header header folders out_path)
    set(${out_path} "" PARENT_SCOPE)
    foreach(folder IN LISTS folders)
        if(EXISTS ${folder}/${header})
            get_filename_component(path ${folder}/${header} ABSOLUTE)
            set(${out_path} ${path} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

set(seen ${files})
while(files)
    list(POP_FRONT files file)
    get_filename_component(folder ${file} DIRECTORY)
    file(STRINGS ${file} lines REGEX "^#include \"")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^#include \"([^\"]*)\".*" "\\1" header "${line}")
        find_header(${header} "${folder};${own_folders}" own)
        find_header(${header} "${allowed_folders}" allowed)
        if(header MATCHES "\\.\\./" OR (NOT own AND NOT allowed))
            message(SEND_ERROR "${file} includes ${header}, which is in no module that ${target} uses.")
        elseif(own AND NOT own IN_LIST seen)
            list(APPEND seen ${own})
            list(APPEND files ${own})
        endif()
    endforeach()
endwhile()
