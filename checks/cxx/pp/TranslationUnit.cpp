#include "checks/cxx/pp/TranslationUnit.h"
#include "checks/catalog/Architectures.h"
#include "checks/cxx/pp/Preambles.h"
#include <map>
#include <mutex>

namespace cudamigrate::cxx {

static std::string asDirectives(const CompileFlags &Shared,
                                const CompileFlags *Command) {
  std::string Text;
  for (const CompileFlags *Flags : {Command, &Shared}) {
    if (!Flags)
      continue;
    for (StringRef Define : Flags->Defines) {
      auto [Name, Value] = Define.split('=');
      Text += ("#define " + Name + " " + (Define.contains('=') ? Value : "1") +
               "\n")
                  .str();
    }
    for (const std::string &Name : Flags->Undefines)
      Text += "#undef " + Name + "\n";
    for (const std::string &Path : Flags->ForcedIncludes)
      Text += "#include \"" + Path + "\"\n";
  }
  return Text;
}

static Language languageOf(const SourceFile &Main, const CompileFlags &Shared,
                           const CompileFlags *Command) {
  Language Lang =
      isSource(Main.language()) ? Main.language() : Language::Header;
  if (Command)
    Lang = Command->ForcedLanguage.value_or(Lang);
  return Shared.ForcedLanguage.value_or(Lang);
}

static ArrayRef<unsigned> plainArchitectures(Release Toolkit) {
  static std::mutex Lock;
  static std::map<Release, std::vector<unsigned>> Known;
  std::scoped_lock Guard(Lock);
  std::vector<unsigned> &Numbers = Known[Toolkit];
  if (Numbers.empty())
    for (catalog::Architecture Target : catalog::architectures(Toolkit))
      if (Target.Suffix == 0)
        Numbers.push_back(Target.Number);
  return Numbers;
}

TranslationUnit::TranslationUnit(SourceIndex &Index, const SourceFile &Main,
                                 Release Toolkit, const CompileFlags *Command,
                                 Extent Read, VendorSwitches Vendors,
                                 Premises *Granted)
    : Index(Index), Main(Main), Toolkit(Toolkit),
      Lang(Read == Extent::MainFileOnly
               ? Language::Header
               : languageOf(Main, Index.options().Flags, Command)),
      HasCommand(Command != nullptr), Read(Read), Vendors(Vendors),
      Granted(Granted), Architectures(plainArchitectures(Toolkit)),
      CommandLine((Main.path() + ".flags").str(),
                  asDirectives(Index.options().Flags, Command)),
      CommandLineTokens(CommandLine),
      State(PredefinedMacros(Index.options(), Toolkit, Lang)) {
  State.Files.push_back(&Main);
  if (Command)
    IncludeDirectories = Command->IncludeDirectories;
  llvm::append_range(IncludeDirectories,
                     Index.options().Flags.IncludeDirectories);

  // What flags define is spelled in a file of this unit alone.
  std::optional<LeadingIncludes> Start;
  if (Read == Extent::WithHeaders && !Command && CommandLine.text().empty() &&
      Index.options().Prefilters)
    Start.emplace(*this);
  preprocess(CommandLineTokens);
  preprocess(Index.directives(Main), Start ? &*Start : nullptr);
}

const SourceFile *TranslationUnit::included(const TokenStream &Tokens,
                                            const Directive &Line) const {
  bool HasOwnDirectories = IncludeDirectories.size() >
                           Index.options().Flags.IncludeDirectories.size();
  if (!HasOwnDirectories && &Tokens != &CommandLineTokens)
    return Index.included(Tokens, Line);
  std::optional<IncludedName> Included = Tokens.includedName(Line);
  return Included ? findInclude(Tokens.file(), *Included) : nullptr;
}

Reach TranslationUnit::reach(const SourceFile &File, unsigned Offset) const {
  Reach Result;
  // All but the passes are those of the first reading in which it is live.
  const FileReading *Latest = State.Readings.lookup(&File);
  for (const FileReading *Each = Latest; Each; Each = Each->Earlier) {
    const Reach &Region =
        std::prev(llvm::partition_point(Each->Regions, [Offset](
                                                           const auto &Region) {
          return Region.first <= Offset;
        }))->second;
    PassSet Later = Result.Passes;
    if (Each == Latest || Region.Passes != 0)
      Result = Region;
    Result.Passes |= Later;
  }
  return Result;
}

Reach TranslationUnit::reachOfExpansion(const TokenStream &Tokens,
                                        TokenIndex At) const {
  Reach Where = reach(Tokens.file(), Tokens[At].Range.Begin);
  if (Tokens[At].InDirective)
    Where.Time = State.Macros.time();
  return Where;
}

bool TranslationUnit::needsOtherVendor(const Reach &Where) const {
  return llvm::any_of(State.OtherVendorIncludes, [&](const Assumption *Each) {
    return implies(Where.Assumed, Each) == Truth::True;
  });
}

MacroDefinition TranslationUnit::likelyDefinition(StringRef Name,
                                                  const Reach &Where) const {
  MacroTable::Meanings All =
      State.Macros.meanings(Name, Where, firstPassOf(Where.Passes));
  // Of a checking macro and its empty twin, take the one that does something.
  for (const MacroTable::Event *Change : All.Events)
    if (Change->Definition && !Change->Definition.body().empty())
      return Change->Definition;
  return All.Events.empty() ? MacroDefinition() : All.Events[0]->Definition;
}

} // namespace cudamigrate::cxx
