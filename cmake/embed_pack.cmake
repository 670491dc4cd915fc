# cmake -DFOLDER=DIR -DOUTPUT=FILE -P embed_pack.cmake writes the definition of BuiltInPackFiles(),
# which returns the folder's YAML files.

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.yaml)
get_filename_component(pack ${FOLDER} NAME)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${digits}")
  string(APPEND entries "      {\"${pack}/${name}\", \"${text}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"tools/cli/packs.h\"

std::vector<tickgate::SourceFile> tickgate::BuiltInPackFiles() {
  return {
${entries}  };
}
")
