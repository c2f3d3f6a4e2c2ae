#ifndef CUDA_MIGRATE_CXX_PP_TRANSLATIONUNIT_H
#define CUDA_MIGRATE_CXX_PP_TRANSLATIONUNIT_H

#include "checks/cxx/SourceIndex.h"
#include "checks/cxx/pp/MacroTable.h"
#include "checks/cxx/pp/Premises.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace cudamigrate::cxx {

/// What to make of an unknown macro whose name suggests another vendor's
/// toolkit.
enum class VendorSwitches : std::uint8_t { Off, Unknown };

/// A source file and the project headers it includes, preprocessed for one
/// toolkit. An #if that the toolkit does not decide leaves both sides live.
class TranslationUnit {
public:
  enum class Extent : std::uint8_t { WithHeaders, MainFileOnly };

  /// \p Command is the file's entry in the compile database, or null.
  TranslationUnit(SourceIndex &Index, const SourceFile &Main, Release Toolkit,
                  const CompileFlags *Command,
                  Extent Read = Extent::WithHeaders,
                  VendorSwitches Vendors = VendorSwitches::Off,
                  Premises *Granted = nullptr);

  SourceIndex &index() const { return Index; }
  const SourceFile &mainFile() const { return Main; }
  Release toolkit() const { return Toolkit; }
  Language language() const { return Lang; }
  const MacroTable &macros() const { return Macros; }
  const PredefinedMacros &predefined() const { return Predefined; }
  /// The architecture of each pass after the host's.
  ArrayRef<unsigned> architectures() const { return Architectures; }

  /// The files that are live, in the order in which they are entered.
  ArrayRef<const SourceFile *> files() const { return Files; }
  ArrayRef<ExternalInclude> externalIncludes() const { return External; }
  /// What each live #include of a toolkit header assumes.
  ArrayRef<const Assumption *> toolkitIncludes() const {
    return ToolkitIncludes;
  }
  /// The project file that the #include \p Line of \p Tokens names, or null.
  const SourceFile *included(const TokenStream &Tokens,
                             const Directive &Line) const;
  const SourceFile *findInclude(const SourceFile &Includer,
                                const IncludedName &Included) const {
    return Index.findInclude(Includer, Included, IncludeDirectories);
  }
  ArrayRef<std::string> includeDirectories() const {
    return IncludeDirectories;
  }
  /// The -D, -U and -include flags, as a file of directives.
  const TokenStream &commandLine() const { return CommandLineTokens; }

  /// No passes if the place is dead, or is not in this unit.
  Reach reach(const SourceFile &File, unsigned Offset) const;
  /// How the macros at \p At are expanded: in a macro's body that happens
  /// later, when more of them are known.
  Reach reachOfExpansion(const TokenStream &Tokens, TokenIndex At) const;
  /// Whether whatever reaches \p Where also includes another vendor's header.
  bool needsOtherVendor(const Reach &Where) const;
  /// The macros that VendorSwitches::Off made undefined.
  ArrayRef<StringRef> switchesGuessedOff() const {
    return GuessedOff.getArrayRef();
  }
  ArrayRef<const Limit *> limitsReached() const { return Limits.getArrayRef(); }
  /// Whether the project's build passes -D for \p Macro to this unit.
  bool buildDefines(StringRef Macro) const {
    return Index.buildDefines(Macro, Main);
  }
  /// Whether only the unit's command, which is known, could define \p Macro.
  /// Even a full command leaves out what the compiler and libraries define.
  bool commandWouldDefine(StringRef Macro) const {
    return HasCommand && !Macro.starts_with("_") &&
           !Predefined.sawForeignHeader();
  }
  /// Whether a condition took a version macro's header for granted.
  bool presumedVersionHeader() const { return PresumedHeader; }
  /// The definition that expanding \p Name at \p Where most likely uses.
  MacroDefinition likelyDefinition(StringRef Name, const Reach &Where) const;

  /// About how much memory it takes.
  size_t bytes() const;
  /// For questions about this unit, which the checks of many files may ask.
  Memo &memo() const { return Answers; }

private:
  class Walker;
  friend class GuardEvaluator;

  /// One reading of a file: how the text from each offset on is reached.
  using Visit = std::vector<std::pair<unsigned, Reach>>;

  /// Reads the directives of \p Tokens, and of the files that it includes.
  void preprocess(const TokenStream &Tokens);

  SourceIndex &Index;
  const SourceFile &Main;
  Release Toolkit;
  Language Lang;
  bool HasCommand;
  Extent Read;
  VendorSwitches Vendors;
  Premises *Granted;
  ArrayRef<unsigned> Architectures;
  std::vector<std::string> IncludeDirectories;
  SourceFile CommandLine;
  TokenStream CommandLineTokens;

  MacroTable Macros;
  PredefinedMacros Predefined;
  std::deque<Assumption> Assumptions;
  llvm::DenseMap<const SourceFile *, SmallVector<Visit, 1>> Visits;
  std::vector<const SourceFile *> Files;
  std::vector<ExternalInclude> External;
  std::vector<const Assumption *> ToolkitIncludes;
  std::vector<const Assumption *> OtherVendorIncludes;
  llvm::SmallSetVector<StringRef, 2> GuessedOff;
  llvm::SmallSetVector<const Limit *, 2> Limits;
  bool PresumedHeader = false;
  mutable Memo Answers;
};

} // namespace cudamigrate::cxx

#endif
