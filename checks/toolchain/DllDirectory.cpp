#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/core/TextSearch.h"
#include "checks/toolchain/NewPlaces.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

/// Whether \p Name, which may have wildcards, can be a DLL of the toolkit.
bool mayBeToolkitDll(StringRef Name, Release To) {
  if (!Name.consume_back_insensitive(".dll"))
    return false;
  StringRef Library = Name.take_while(llvm::isAlpha);
  StringRef Rest = Name.drop_front(Library.size());
  // Its version follows, or what stands for one.
  return (Rest.empty() || Rest.starts_with("64") ||
          Rest.find_first_of("*?$%{") == 0) &&
         (Library.empty() || !catalog::sonameVersion(Library, To).empty());
}

/// The toolkit's bin directory at the start of a word.
struct BinDirectory {
  size_t End;
  /// Empty if a tool or NVIDIA's installer has named the directory.
  std::string Guess;
};

StringRef lastComponent(StringRef Path) {
  Path = Path.rtrim("/\\");
  return Path.substr(Path.find_last_of("/\\") + 1);
}

std::optional<BinDirectory> asToolkitBin(StringRef Path) {
  BinDirectory Found{Path.size(), ""};
  // In a script, backslashes may have been taken for escapes.
  bool EndsInBin = Path.consume_back_insensitive("bin");
  StringRef Last = lastComponent(Path);
  if (EndsInBin && Last.size() > 1 && Last[0] == 'v' &&
      (llvm::isDigit(Last[1]) || Last[1] == '$'))
    Last = lastComponent(Path.take_front(Last.data() - Path.data()));
  Convention Guess =
      EndsInBin ? Convention::ToolkitRoot : Convention::ToolkitPrograms;
  if ((!EndsInBin && !Last.starts_with("${")) || !suggests(Last, Guess))
    return std::nullopt;
  if (catalog::contentOf(build::variableIn(Last)) !=
          catalog::Content::ToolkitRoot &&
      !Path.contains_insensitive("NVIDIA GPU Computing Toolkit"))
    Found.Guess = describeGuess(Last, Guess);
  return Found;
}

/// That directory in \p Each, if DLLs are sought there.
std::optional<BinDirectory> dllDirectoryIn(const build::Command &Line,
                                           const Word &Each, Release To) {
  StringRef Path = StringRef(Each.Text).rtrim("/\\\"");
  size_t Slash = Path.find_last_of("/\\");
  if (Slash != StringRef::npos && mayBeToolkitDll(Path.substr(Slash + 1), To))
    Path = Path.take_front(Slash).rtrim("/\\");
  else if (!catalog::ruleLists("adds-dll-directory", functionOf(Line)) &&
           llvm::none_of(Line.Words, [&](const Word &Other) {
             return mayBeToolkitDll(Other.Text, To) &&
                    Other.Text.find_first_of("/\\") == std::string::npos;
           }))
    return std::nullopt;
  return asToolkitBin(Path);
}

/// Whether \p Text is \p Below of the directory \p Bin, or may end its path.
bool namesNewPlace(StringRef Text, const BinDirectory &Bin, StringRef Below) {
  Text = Text.ltrim("/\\");
  if (size_t At = Text.rfind_insensitive("bin"); At != StringRef::npos) {
    size_t End = At + StringRef("bin").size();
    // A version alone follows a variable.
    if (Text.take_front(At).find_first_not_of("/\\v.0123456789") !=
        StringRef::npos) {
      std::optional<BinDirectory> Own = asToolkitBin(Text.take_front(End));
      // Of two guessed directories, neither stands for the other.
      if (!Own || (!Own->Guess.empty() && Own->Guess != Bin.Guess))
        return false;
    }
    Text = Text.drop_front(End).ltrim("/\\");
  }
  return Text.consume_front(Below) &&
         (Text.empty() || StringRef("/\\\" ;").contains(Text.front()));
}

/// Whether \p At is spelled in the midst of a word, as the "bin" of "cudabin".
bool continuesWord(build::Origin At) {
  StringRef Text = At.File->text();
  return At.Range.Begin > 0 &&
         Text.substr(At.Range.Begin).starts_with_insensitive("bin") &&
         llvm::isAlpha(Text[At.Range.Begin - 1]);
}

} // namespace

Findings checkDllDirectory(const build::BuildModel &Model, cxx::SourceIndex &) {
  Release To = Model.options().To;
  catalog::Property Below = catalog::installationFact("dll-directory", To);
  if (!Below)
    return {};
  const AnyText AnyBin({"bin"});
  Findings Found;
  for (const build::Command &Line : Model.commands())
    for (const Word &Each : Line.Words) {
      if (Each.has(build::Pinned) || Line.Shape == build::Form::Target ||
          !AnyBin.occursIn(Each.Text))
        continue;
      std::optional<BinDirectory> Bin = dllDirectoryIn(Line, Each, To);
      if (!Bin)
        continue;
      build::Origin At = Each.origin(Bin->End - StringRef("bin").size());
      if (At && continuesWord(At))
        continue;
      At = At ? At : Line.Where;
      if (!At ||
          spellsNewPlace(*At.File, Below.Value, Model, [&](StringRef Text) {
            return namesNewPlace(Text, *Bin, Below.Value);
          }))
        continue;
      Found.push_back(findingAt(At, Severity::Warning, "bin",
                                "on Windows, the toolkit's DLLs moved from "
                                "'bin' to 'bin\\" +
                                    Below.Value + "' in CUDA " +
                                    Below.Since.str()));
      Found.back().ByHand = "use the new directory as well, where it exists";
      restOnGuess(Found.back(), Bin->Guess);
    }
  return Found;
}

} // namespace cudamigrate
