#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Check.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

/// Whether \p Line would have Clang read the toolkit's headers as CUDA.
bool compilesCuda(const build::Command &Line) {
  bool Compiles = false;
  StringRef Before;
  for (const Word &Each : Line.Words) {
    StringRef Does = catalog::ruleValue("clang-cuda-option", Each.Text);
    bool IsLanguage = std::exchange(Before, Each.Text) == "-x";
    if (Does == "no-headers" || (IsLanguage && Each.Text != "cuda") ||
        Each.Text == "-xhip")
      return false;
    Compiles |=
        IsLanguage || !Does.empty() || StringRef(Each.Text).ends_with(".cu");
  }
  return Compiles;
}

class ClangCheck {
public:
  explicit ClangCheck(const build::BuildModel &Model)
      : Model(Model), Opts(Model.options()),
        Oldest(catalog::installationFact("clang-for-cuda", Opts.To)) {}

  Findings run() {
    if (!Oldest)
      return {};
    for (const build::Command &Line : Model.commands())
      for (const Word &Each : Line.Words) {
        if (Each.has(build::Pinned | build::OtherPlatform) ||
            !StringRef(Each.Text).contains("clang"))
          continue;
        std::optional<build::Assignment> Set = assignmentIn(Line, Each);
        if (catalog::ruleLists("cuda-compiler-setting",
                               Set ? Set->Name : Each.Key))
          check(Set ? Set->Assigned : Each);
        else if (!Set && Line.Shape == build::Form::Run &&
                 Line.Program != build::Tool::Unknown &&
                 isProgram(Line, Each) && compilesCuda(Line))
          check(Each);
      }
    return std::move(Found);
  }

private:
  /// With nvcc, Clang is the value of -ccbin.
  static bool isProgram(const build::Command &Line, const Word &Each) {
    return Each.isLive() &&
           std::none_of(Line.Words.data(), &Each, [](const Word &Before) {
             return StringRef(Before.Text).starts_with("-");
           });
  }

  // A warning, as builds get by with a stand-in for the header that is gone.
  void check(const Word &Program) {
    static const llvm::Regex Pattern(
        R"((^/usr/lib/llvm-([0-9]+)[.0-9]*/bin/)?(clang(\+\+)?(-([0-9]+)[.0-9]*)?)(\.exe)?$)");
    SmallVector<StringRef, 8> Match;
    if (!Pattern.match(Program.Text, &Match))
      return;
    size_t Name = Match[3].data() - Program.Text.data();
    std::optional<std::string> Guess =
        build::guessAboutCompiler(Program.Text, Name);
    if (!Guess)
      return;
    unsigned Version = 0;
    bool IsKnown =
        Guess->empty() &&
        !(Match[6].empty() ? Match[2] : Match[6]).getAsInteger(10, Version);
    build::Origin At = Program.origin(Name);
    if (!At ||
        (IsKnown ? Version >= Oldest.number() : Oldest.Since <= Opts.From))
      return;
    Finding &New = Found.emplace_back(
        findingAt(At, Severity::Warning, Match[3],
                  "to compile CUDA " + Opts.To.str() +
                      ", Clang must be version " + Oldest.Value + " or later" +
                      (IsKnown ? ", and this is " + std::to_string(Version)
                               : "; which version this is, is not known")));
    restOnGuess(New, *Guess);
    New.ByHand = "which compilers are installed is not known; name a later "
                 "Clang, or nvcc";
  }

  const build::BuildModel &Model;
  const Options &Opts;
  catalog::Property Oldest;
  Findings Found;
};

} // namespace

Findings checkClangVersion(const build::BuildModel &Model, cxx::SourceIndex &) {
  return ClangCheck(Model).run();
}

} // namespace cudamigrate
