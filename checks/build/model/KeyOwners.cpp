#include "checks/build/model/KeyOwners.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"

namespace cudamigrate::build {

using catalog::Compiler;

/// The rows that say which tool gets the words of a key, the strongest first.
static constexpr std::pair<Convention, Compiler> KeyConventions[] = {
    {Convention::ForLinker, Compiler::Linker},
    {Convention::ForNvcc, Compiler::Nvcc},
    {Convention::ForHost, Compiler::Host}};

Compiler compilerOf(const Command &Made, StringRef Key) {
  if (const catalog::BuildName *Known = toolNameIn(Made, Key))
    return Known->For;
  for (auto [Guess, For] : KeyConventions)
    if (suggests(Key, Guess))
      return For;
  return Compiler::Any;
}

bool isKeyGuessed(const Command &Made, StringRef Key) {
  return Made.Shape != Form::Target && !toolNameIn(Made, Key);
}

std::string guessAboutKey(const Command &Made, StringRef Key) {
  bool MayCompile = Made.Shape == Form::Setting
                        ? suggests(Made.Name, Convention::NvccOptions)
                        : !Made.Sources.empty();
  if (MayCompile && isKeyGuessed(Made, Key))
    for (auto [Guess, For] : KeyConventions)
      if (suggests(Key, Guess))
        return describeGuess(Key, Guess);
  return "";
}

} // namespace cudamigrate::build
