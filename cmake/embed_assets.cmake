# Writes `output`, a C++ file that embeds each file under `directory` as an asset. It runs in every build, and leaves
# `output` untouched unless a file was added, removed or modified.
cmake_minimum_required(VERSION 4.4)

string(REGEX REPLACE "([][*?])" "[\\1]" escaped_directory "${directory}")
file(GLOB_RECURSE paths FOLLOW_SYMLINKS "${escaped_directory}/*")

# #embed has no escape sequences, so it reads each file through a numbered link.
set(link_directory "${output}.links")
file(MAKE_DIRECTORY "${link_directory}")
cmake_path(GET link_directory FILENAME link_directory_name)

set(arrays "")
set(calls "")
set(index 0)
# A file name may contain ';' or '[', so `paths` is split at each directory prefix and never read as a list.
set(separator ";${directory}/")
string(LENGTH "${separator}" separator_length)
set(remaining ";${paths}")
while(NOT remaining STREQUAL ";")
    string(SUBSTRING "${remaining}" ${separator_length} -1 remaining)
    string(FIND "${remaining}" "${separator}" name_length)
    string(SUBSTRING "${remaining}" 0 ${name_length} name)
    if(name_length EQUAL -1)
        set(remaining ";")
    else()
        string(SUBSTRING "${remaining}" ${name_length} -1 remaining)
    endif()

    set(path "${directory}/${name}")
    if(NOT EXISTS "${path}")
        message(FATAL_ERROR "cannot embed ${path}: it is a symbolic link whose target does not exist")
    endif()
    file(CREATE_LINK "${path}" "${link_directory}/${index}" COPY_ON_ERROR SYMBOLIC)
    file(TIMESTAMP "${path}" modified "%s.%f" UTC)
    file(SIZE "${path}" size)
    string(HEX "${name}" name_hex)
    string(REGEX REPLACE "(..)" "\\\\x\\1" name_literal "${name_hex}")
    # The modification time makes this file change with the asset, for build tools and caches that ignore #embed.
    string(APPEND arrays "// Modified at ${modified}.\nconst unsigned char asset_${index}[] = {\n"
        "#embed \"${link_directory_name}/${index}\" if_empty(0)\n};\n")
    string(APPEND calls
        "    pinwheel::embed_asset(\"${name_literal}\", {reinterpret_cast<const char*>(asset_${index}), ${size}});\n")
    math(EXPR index "${index} + 1")
endwhile()

file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [=[
#include <pinwheel/assets/assets.hpp>
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc23-extensions"
#else
#pragma GCC diagnostic ignored "-Wc++26-extensions"
#endif
namespace {
@arrays@[[maybe_unused]] const bool embedded = [] {
@calls@    return true;
}();
}  // namespace
]=])
