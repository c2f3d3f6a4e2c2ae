#include "checks/cxx/pp/PredefinedMacros.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/cxx/pp/IncludeResolver.h"
#include "checks/cxx/prefilter/WatchList.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <mutex>

namespace cudamigrate::cxx {

static constexpr StringLiteral DriverHeader = "cuda.h";
static constexpr StringLiteral RuntimeHeader = "cuda_runtime_api.h";
static constexpr StringLiteral CxxRuntimeHeader = "cuda_runtime.h";

PredefinedMacros::PredefinedMacros(const Options &Opts, Release Toolkit,
                                   Language Lang)
    : Opts(&Opts), Toolkit(Toolkit), Lang(Lang) {
  if (Lang == Language::Cuda)
    Included = {CxxRuntimeHeader, RuntimeHeader};
}

void PredefinedMacros::include(StringRef Header) {
  if (isSystemHeader(Header))
    return;
  std::optional<catalog::Header> Known = catalog::findHeader(Header);
  if (!Known) {
    SawForeign = true;
    if (const catalog::StackLibrary *Library = catalog::libraryOfHeader(Header);
        Library && !has(*Library) &&
        !catalog::ruleLists("shared-header", Header))
      IncludedLibraries.push_back(Library);
    return;
  }
  SawLibrary |= Known->Library != "runtime" && Known->Library != "driver";
  for (StringRef Main : {DriverHeader, RuntimeHeader, CxxRuntimeHeader})
    if (!has(Main) &&
        (Header == Main || catalog::headerIncludes(Header, Main, Toolkit)))
      Included.push_back(Main);
}

bool PredefinedMacros::has(StringRef Header) const {
  return llvm::is_contained(Included, Header);
}

bool PredefinedMacros::has(const catalog::StackLibrary &Library) const {
  return llvm::is_contained(IncludedLibraries, &Library);
}

/// What \p Toolkit makes of \p Name, with every header included.
static PredefinedMacro lookUpMacro(StringRef Name, Release Toolkit) {
  const PredefinedMacro Missing{Truth::False, 0, /*FollowsToolkit=*/true};
  if (Name == "__has_include")
    return {Truth::True, std::nullopt};
  if (catalog::ruleLists("other-vendor-macro", Name))
    return Missing;
  if (auto Value = catalog::versionMacro(Name, Toolkit))
    return {Truth::True, Value, /*FollowsToolkit=*/true};

  std::optional<catalog::Symbol> Symbol;
  if (hasVendorPrefix(Name) && !Name.starts_with("__"))
    Symbol = catalog::findSymbol(Name);
  if (!Symbol)
    return {};
  if (Symbol->Life.at(Toolkit).State == catalog::Status::Absent)
    return Missing;
  // `#ifdef PFN_cuInit` and the like probe for the release that has the macro.
  if (Symbol->Kind == catalog::SymbolKind::Macro &&
      Symbol->Life.Steps.size() > 1)
    return {Truth::True, std::nullopt, /*FollowsToolkit=*/true};
  return {};
}

bool PredefinedMacros::hasHeaderOf(StringRef VersionMacro) const {
  StringRef Header = catalog::ruleValue("defined-by", VersionMacro);
  // Any header of a library defines its version, so only a missing one shows.
  return Header.empty() || (Header == "library" ? SawLibrary : has(Header));
}

PredefinedMacro
PredefinedMacros::findLibraryVersion(const catalog::StackLibrary &Library,
                                     StringRef Name) const {
  // Another toolkit than that of --to may be used with any version.
  if (Toolkit != Opts->To)
    return {};
  auto Values =
      catalog::LibraryVersion::target(Library, *Opts).versionMacro(Name);
  if (Values.empty())
    return {};
  bool PresumesHeader = !SawForeign;
  return {Truth::True,
          Values.size() == 1 ? std::optional(Values[0]) : std::nullopt,
          /*FollowsToolkit=*/true,
          /*LacksHeader=*/PresumesHeader && Lang != Language::Header,
          PresumesHeader};
}

MacroDefinition PredefinedMacros::versionFunction(StringRef Name) const {
  const catalog::StackLibrary *Library = catalog::libraryOfVersionMacro(Name);
  if (!Library)
    return {};
  auto Weights =
      catalog::LibraryVersion::target(*Library, *Opts).versionMacro(Name);
  if (Weights.size() != 3)
    return {};

  struct Written {
    explicit Written(std::string Text) : File("version.h", std::move(Text)) {}
    SourceFile File;
    TokenStream Tokens{File};
  };
  static std::mutex Lock;
  static std::map<std::string, Written> ByText;
  std::string Text =
      llvm::formatv("#define {0}(a, b, c) ((a)*{1} + (b)*{2} + (c)*{3})\n",
                    Name, Weights[0], Weights[1], Weights[2]);
  std::scoped_lock Guard(Lock);
  const TokenStream &Tokens =
      ByText.try_emplace(Text, Text).first->second.Tokens;
  return {&Tokens, &Tokens.directives().front()};
}

PredefinedMacro PredefinedMacros::find(StringRef Name) const {
  if (const auto *Library = catalog::libraryOfVersionMacro(Name))
    return findLibraryVersion(*Library, Name);
  if (Name == "__cplusplus" && Lang != Language::Header)
    return Lang == Language::C ? PredefinedMacro{Truth::False, 0}
                               : PredefinedMacro{Truth::True, std::nullopt};
  if ((Name == "__CUDACC__" || Name == "__NVCC__") && Lang == Language::Cuda)
    return {Truth::True, 1};

  // Every unit asks about the same few hundred names.
  thread_local std::map<Release, llvm::StringMap<PredefinedMacro>> Known;
  auto [Entry, IsNew] = Known[Toolkit].try_emplace(Name);
  if (IsNew)
    Entry->second = lookUpMacro(Name, Toolkit);
  PredefinedMacro Macro = Entry->second;
  if (Macro.IsDefined == Truth::True && Macro.Value) {
    Macro.PresumesHeader = !SawForeign && !hasHeaderOf(Name);
    Macro.LacksHeader = Macro.PresumesHeader && Lang != Language::Header;
  }
  return Macro;
}

} // namespace cudamigrate::cxx
