#ifndef CUDA_MIGRATE_CXX_PP_TRANSLATIONUNIT_H
#define CUDA_MIGRATE_CXX_PP_TRANSLATIONUNIT_H

#include "checks/cxx/pp/Premises.h"
#include "checks/cxx/pp/UnitState.h"

namespace cudamigrate::cxx {

class LeadingIncludes;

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
  const MacroTable &macros() const { return State.Macros; }
  const PredefinedMacros &predefined() const { return State.Predefined; }
  /// The architecture of each pass after the host's.
  ArrayRef<unsigned> architectures() const { return Architectures; }

  /// The files that are live, in the order in which they are entered.
  ArrayRef<const SourceFile *> files() const { return State.Files; }
  ArrayRef<ExternalInclude> externalIncludes() const { return State.External; }
  /// What each live #include of a toolkit header assumes.
  ArrayRef<const Assumption *> toolkitIncludes() const {
    return State.ToolkitIncludes;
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
    return State.GuessedOff.getArrayRef();
  }
  ArrayRef<const Limit *> limitsReached() const {
    return State.Limits.getArrayRef();
  }
  /// Whether the project's build passes -D for \p Macro to this unit.
  bool buildDefines(StringRef Macro) const {
    return Index.buildDefines(Macro, Main);
  }
  /// Whether only the unit's command, which is known, could define \p Macro.
  /// Even a full command leaves out what the compiler and libraries define.
  bool commandWouldDefine(StringRef Macro) const {
    return HasCommand && !Macro.starts_with("_") &&
           !State.Predefined.sawForeignHeader();
  }
  /// Whether a condition took a version macro's header for granted.
  bool presumedVersionHeader() const { return State.PresumedHeader; }
  /// The definition that expanding \p Name at \p Where most likely uses.
  MacroDefinition likelyDefinition(StringRef Name, const Reach &Where) const;

  /// About how much memory it takes.
  size_t bytes() const { return sizeof(*this) + State.bytes(); }
  /// For questions about this unit, which the checks of many files may ask.
  Memo &memo() const { return Answers; }

private:
  class Walker;
  friend class GuardEvaluator;
  friend class LeadingIncludes;

  /// Reads the directives of \p Tokens, and of the files that it includes.
  void preprocess(const TokenStream &Tokens, LeadingIncludes *Start = nullptr);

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

  UnitState State;
  /// Whether one of the headers read so far includes the main file.
  bool IncludesMain = false;
  mutable Memo Answers;
};

} // namespace cudamigrate::cxx

#endif
