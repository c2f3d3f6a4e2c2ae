#include "checks/conventions/FileNames.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Language.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

std::string guessKindOfFile(StringRef Path) {
  static constexpr StringLiteral OfTools[] = {
      "constraints.txt",  "gnumakefile", "makefile.am",    "makefile.in",
      "pipfile",          "pixi.toml",   "pyproject.toml", "requirements.in",
      "requirements.txt", "setup.cfg"};
  StringRef Name = llvm::sys::path::filename(Path);
  if (llvm::is_contained(OfTools, Name.lower()))
    return "";
  Language Lang = languageOf(Path);
  if (Lang == Language::Requirements)
    return describeGuess(Name, Convention::RequirementsFile);
  bool IsByStart =
      llvm::is_contained({Language::Make, Language::Dockerfile, Language::Toml},
                         Lang) &&
      languageOf(("file." + Name).str()) != Lang;
  return IsByStart ? describeGuess(Name, Convention::BuildFileVariant) : "";
}

} // namespace cudamigrate
