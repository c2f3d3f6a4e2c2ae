#include "checks/build/eval/ProvenCompilers.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static bool isQuestion(const Word &Each) {
  return isOneOf(Each.Text, {"--version", "-V", "--list-gpu-arch", "-arch-ls",
                             "--list-gpu-code", "-code-ls"});
}

static bool getsTargetOfNvcc(const Command &Line) {
  StringRef Before, Name = StringRef(Line.Name).ltrim("./");
  for (const Word &Each : Line.Words) {
    auto [Option, Argument] = StringRef(Each.Text).split('=');
    // Of several programs, another may be the one that gets the options.
    if (StringRef(Each.Text).ends_with(Name) && Each.has(Optional))
      return false;
    // A script or a subcommand would take the options that follow it.
    if (Before.ends_with(Name) && Each.isKnown() && !Option.starts_with("-") &&
        !Option.ends_with(".cu"))
      return false;
    if (Before == "-arch")
      std::tie(Option, Argument) = std::pair(Before, Option);
    if (isOneOf(Option, {"-gencode", "--generate-code"}) ||
        (isOneOf(Option, {"-arch", "--gpu-architecture"}) &&
         (Argument.starts_with("sm_") || Argument.starts_with("compute_"))))
      return true;
    Before = Each.Text;
  }
  return false;
}

std::optional<std::string> variableFoundAsNvcc(const Command &Line) {
  if (Line.Shape != Form::Call || Line.Name != "find_program")
    return std::nullopt;
  std::optional<std::string> Variable;
  for (const Word &Each : Line.Words) {
    StringRef Name = StringRef(Each.Text).substr(Each.Text.rfind('/') + 1);
    if (isOneOf(Name, {"nvcc", "nvcc.exe"}))
      Variable = "${" + Each.Key + "}";
    else if (Each.isKnown() && Name != "NAMES")
      return std::nullopt;
  }
  return Variable;
}

llvm::StringSet<> programsShownToBeNvcc(ArrayRef<Command> Commands) {
  llvm::StringSet<> Asked, Shown;
  for (const Command &Line : Commands)
    if (Line.Shape == Form::Run && Line.Program == Tool::Unknown &&
        !Line.Name.empty() && llvm::any_of(Line.Words, isQuestion))
      Asked.insert(Line.Name);
  if (Asked.empty())
    return Shown;
  for (const Command &Line : Commands)
    if (Line.Shape == Form::Run && Asked.contains(Line.Name) &&
        getsTargetOfNvcc(Line))
      Shown.insert(Line.Name);
  return Shown;
}

} // namespace cudamigrate::build
