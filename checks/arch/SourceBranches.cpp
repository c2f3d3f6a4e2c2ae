#include "checks/arch/SourceBranches.h"
#include "checks/build/model/BuildModel.h"
#include "checks/build/model/WarningOptions.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/pp/Condition.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::arch {

static constexpr StringLiteral TargetMacro = "__CUDA_ARCH__";
static constexpr StringLiteral BoundsAttribute = "__launch_bounds__";

namespace {
/// The device pass for one target, with every other macro unknown.
class TargetScope : public cxx::ConditionScope {
public:
  explicit TargetScope(unsigned Target) : Target(Target) {}

  cxx::MacroDefinition definition(StringRef /*Name*/) override { return {}; }
  cxx::Truth isDefined(StringRef Name) override {
    return Name == TargetMacro ? cxx::Truth::True : cxx::Truth::Unknown;
  }
  std::optional<std::int64_t> value(StringRef Name) override {
    if (Name != TargetMacro)
      return std::nullopt;
    return std::int64_t{Target} * 10;
  }
  cxx::Truth hasInclude(StringRef /*Name*/, bool /*IsAngled*/) override {
    return cxx::Truth::Unknown;
  }
  void stoppedAt(const Limit & /*Reached*/) override {}

private:
  unsigned Target;
};

/// Where one target is within an #if and its other arms.
struct TargetInChain {
  bool MayEnterNext = true;
  bool MayBeInArm = true;

  void enterArm(const cxx::TokenStream &Tokens, const cxx::Directive &Line,
                unsigned Target) {
    TargetScope Scope(Target);
    cxx::Truth Holds = cxx::Truth::Unknown;
    if (Line.Kind == cxx::DirectiveKind::If ||
        Line.Kind == cxx::DirectiveKind::Elif)
      Holds = cxx::evaluateCondition(Tokens, Line.operands(), Scope);
    MayBeInArm = MayEnterNext && Holds != cxx::Truth::False;
    MayEnterNext &= Holds != cxx::Truth::True;
  }
};

struct BranchChain {
  TargetInChain Old, New;
};
} // namespace

static std::optional<UnreadySource> judgeBranches(const SourceFile &File,
                                                  unsigned Old, unsigned New) {
  cxx::TokenStream Tokens(File, cxx::TokenStream::Extent::DirectivesOnly);
  std::vector<BranchChain> Open(1);
  for (const cxx::Directive &Line : Tokens.directives()) {
    BranchChain Around = Open.back();
    if (Tokens.text(Line.Tokens.Begin + 1) == "error" &&
        Around.New.MayBeInArm && !Around.Old.MayBeInArm)
      return UnreadySource{&File, true, "stops with #error for"};
    if (Line.opensConditional())
      Open.push_back({{Around.Old.MayBeInArm}, {Around.New.MayBeInArm}});
    else if (!Line.endsArm() || Open.size() == 1)
      continue;
    BranchChain &Chain = Open.back();
    if (Line.Kind == cxx::DirectiveKind::Endif) {
      Open.pop_back();
      continue;
    }
    Chain.Old.enterArm(Tokens, Line, Old);
    Chain.New.enterArm(Tokens, Line, New);
  }
  return std::nullopt;
}

/// The number that \p Text is; nothing for anything else.
static std::optional<unsigned> plainNumber(StringRef Text) {
  unsigned Number = 0;
  return Text.rtrim("uU").getAsInteger(0, Number) ? std::nullopt
                                                  : std::optional(Number);
}

static bool mayAskForTarget(StringRef Text) {
  static const std::vector<StringRef> Names =
      catalog::ruleNames("tells-target");
  return containsText(Text, "__CUDA_ARCH_") ||
         llvm::any_of(Names,
                      [&](StringRef Name) { return containsText(Text, Name); });
}

/// Whether \p Text has a piece of the target's macro, and pastes words.
static bool mayPasteTarget(StringRef Text) {
  if (!containsText(Text, "##"))
    return false;
  for (size_t Size = StringRef("__CUDA").size(); Size < TargetMacro.size();
       ++Size)
    if (cxx::containsWord(Text, TargetMacro.take_front(Size)) ||
        cxx::containsWord(Text, TargetMacro.take_back(Size)))
      return true;
  return false;
}

/// Whether \p At is an operator that binds more tightly than a comparison.
static bool computes(const cxx::TokenStream &Tokens, cxx::TokenIndex At) {
  return llvm::is_contained({"+", "-", "*", "/", "%", "<<", ">>"},
                            Tokens.text(At));
}

/// Whether \p File only asks if there is a target, or compares it with numbers
/// that give \p Old and \p New the same answer.
static bool readsTheSame(const SourceFile &File, unsigned Old, unsigned New) {
  namespace tok = cxx::tok;
  cxx::TokenStream Tokens(File);
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    StringRef Word = Tokens.isWord(At) ? Tokens.text(At) : "";
    StringRef Tells = catalog::ruleValue("tells-target", Word);
    // A copy of the toolkit's header gives its enumerators their values.
    if ((Tells.empty() && !Word.starts_with("__CUDA_ARCH_")) ||
        Tokens.is(At + 1, tok::equal))
      continue;
    if (Tells == "least" || Tells == "exact") {
      unsigned Asked = plainNumber(Word.rsplit('_').second).value_or(0);
      if (Tells == "least" ? (Old < Asked) != (New < Asked)
                           : (Old == Asked) != (New == Asked))
        return false;
      continue;
    }
    bool IsInBrackets =
        Tokens.is(At - 1, tok::l_paren) && Tokens.is(At + 1, tok::r_paren);
    cxx::TokenIndex Before = At - 1 - IsInBrackets,
                    Sign = At + 1 + IsInBrackets;
    if (llvm::is_contained({"defined", "ifdef", "ifndef", "if"},
                           Tokens.text(Before)) &&
        (Tokens.text(Before) != "if" || Tokens.next(Sign - 1) == cxx::NoToken))
      continue;
    std::optional<unsigned> Bound = plainNumber(Tokens.text(Sign + 1));
    if (Tells != "value" || !Bound || computes(Tokens, Before) ||
        computes(Tokens, Tokens.next(Sign + 1)) ||
        (IsInBrackets && Tokens.isWord(Before) &&
         !llvm::is_contained({"if", "elif", "return", "and", "or"},
                             Tokens.text(Before))) ||
        !Tokens.is(Sign, tok::less, tok::lessequal, tok::greater,
                   tok::greaterequal, tok::equalequal, tok::exclaimequal))
      return false;
    auto Holds = [&](unsigned Target) {
      return Tokens.is(Sign, tok::less, tok::greaterequal)
                 ? Target * 10 < *Bound
             : Tokens.is(Sign, tok::greater, tok::lessequal)
                 ? Target * 10 > *Bound
                 : Target * 10 == *Bound;
    };
    if (Holds(Old) != Holds(New))
      return false;
  }
  return true;
}

/// ptxas warns of bounds that ask for more than a multiprocessor holds.
static std::optional<UnreadySource> judgeBounds(const SourceFile &File,
                                                unsigned New) {
  auto MostOf = [&](StringRef Rule) {
    return plainNumber(catalog::ruleValue(Rule, std::to_string(New)));
  };
  auto MostThreads = MostOf("resident-threads");
  auto MostBlocks = MostOf("resident-blocks");
  if (!MostThreads || !MostBlocks)
    return std::nullopt;
  cxx::TokenStream Tokens(File);
  std::optional<UnreadySource> Found;
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    auto Bounds = Tokens.text(At) == BoundsAttribute ? cxx::callOf(Tokens, At)
                                                     : std::nullopt;
    if (!Bounds || (Bounds->Arguments.size() < 2 && !Bounds->IsOpenEnded))
      continue;
    auto NumberAt = [&](size_t Index) {
      return Bounds->IsOpenEnded
                 ? std::nullopt
                 : plainNumber(Tokens.text(Bounds->Arguments[Index]));
    };
    std::optional<unsigned> Threads = NumberAt(0);
    std::optional<unsigned> Blocks = NumberAt(1);
    bool AreKnown = Threads && Blocks;
    if (Blocks == 1U || (AreKnown && *Blocks <= *MostBlocks &&
                         *Threads * *Blocks <= *MostThreads))
      continue;
    // Under a test of the target, they may be meant for another one.
    if (AreKnown && !containsText(File.text(), TargetMacro))
      return UnreadySource{&File, true,
                           "is built with warnings as errors, and has launch "
                           "bounds that are too large for"};
    Found = UnreadySource{&File, false,
                          "is built with warnings as errors, and its launch "
                          "bounds may be too large for"};
  }
  return Found;
}

/// Whether \p File has a template's arguments that start with \p Argument.
static bool hasTemplateArgument(const SourceFile &File, StringRef Argument) {
  if (!cxx::containsWord(File.text(), Argument))
    return false;
  cxx::TokenStream Tokens(File);
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Argument && Tokens.is(At - 1, cxx::tok::less) &&
        Tokens.is(At + 1, cxx::tok::greater, cxx::tok::greatergreater,
                  cxx::tok::comma))
      return true;
  return false;
}

/// Whether the function whose name is at \p At is one that the toolkit has for
/// \p New but not for \p Old.
static bool arrivesWithTarget(const cxx::TokenStream &Tokens,
                              cxx::TokenIndex At, unsigned Old, unsigned New) {
  for (StringRef Each :
       llvm::split(catalog::ruleValue("from-target", Tokens.text(At)), ' ')) {
    auto [Target, Type] = Each.split(':');
    unsigned First = plainNumber(Target).value_or(0);
    if (Old < First && First <= New &&
        (Type.empty() || Tokens.hasWord({At + 2, At + 4}, Type)))
      return true;
  }
  return false;
}

/// Whether an unqualified call outside the namespace \p Body finds its names.
static bool isOpened(const cxx::TokenStream &Tokens, cxx::TokenIndex Body) {
  if (!Tokens.isWord(Body - 1) || Tokens.text(Body - 1) == "namespace" ||
      Tokens.text(Body - 3) == "inline")
    return true;
  for (cxx::TokenIndex At = Body; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Tokens.text(Body - 1) &&
        Tokens.text(cxx::statementBegin(Tokens, At)) == "using")
      return true;
  return false;
}

/// A source may define for the device what the toolkit lacks for an old target.
static std::optional<UnreadySource>
judgeDefinitions(const SourceFile &File, unsigned Old, unsigned New) {
  static const std::vector<StringRef> Names = catalog::ruleNames("from-target");
  if (llvm::none_of(Names, [&](StringRef Name) {
        return containsText(File.text(), Name);
      }))
    return std::nullopt;
  cxx::TokenStream Tokens(File);
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    cxx::TokenIndex Scope = Tokens.parent(At);
    auto Parameters =
        Tokens.isWord(At) &&
                !catalog::ruleValue("from-target", Tokens.text(At)).empty() &&
                (Scope == cxx::NoToken || cxx::isNamespaceBody(Tokens, Scope))
            ? cxx::callOf(Tokens, At)
            : std::nullopt;
    if (!Parameters || !Tokens.is(Parameters->Close + 1, cxx::tok::l_brace) ||
        !arrivesWithTarget(Tokens, At, Old, New))
      continue;
    // In a namespace it hides the toolkit's, unless a call finds both.
    bool IsOpened = Scope != cxx::NoToken && isOpened(Tokens, Scope);
    if (Scope != cxx::NoToken && !IsOpened && isMainFile(File.language()))
      continue;
    // Under any other condition, the new target may well leave it out.
    bool IsForEachTarget = IsOpened;
    for (const cxx::Directive &Line : Tokens.directives())
      if (Line.Tokens.End <= At && (Line.opensConditional() || Line.endsArm()))
        IsForEachTarget = Tokens.text(Line.Tokens.Begin + 1) == "ifdef" &&
                          Tokens.text(Line.operands()) == TargetMacro;
    return UnreadySource{
        &File, IsForEachTarget && (IsOpened || Scope == cxx::NoToken),
        ("defines '" + Tokens.text(At) + "', which the toolkit has itself for")
            .str()};
  }
  return std::nullopt;
}

/// Whether a line of \p File that is no comment of a script may ask for the
/// target, as an option that defines a macro does.
static bool asksOutsideComments(const SourceFile &File) {
  return llvm::any_of(llvm::split(File.text(), '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return mayAskForTarget(Line) &&
           (!Line.consume_front("#") || Line.ltrim().starts_with("if") ||
            Line.ltrim().starts_with("elif") ||
            Line.ltrim().starts_with("define"));
  });
}

/// The project's sources, and what they include under any other suffix.
static llvm::SetVector<const SourceFile *>
compiledFiles(const build::BuildModel &Build, cxx::SourceIndex &Index) {
  llvm::SetVector<const SourceFile *> Files;
  for (Language Lang :
       {Language::Cuda, Language::Cxx, Language::C, Language::Header})
    for (const SourceFile *File : Build.filesIn(Lang))
      Files.insert(File);
  for (size_t Done = 0; Done < Files.size(); ++Done)
    for (StringRef Path : Index.includes(Files[Done]->path()))
      if (const SourceFile *File = Index.workspace().tryOpen(Path))
        Files.insert(File);
  return Files;
}

/// Those of them that may be judged differently for another target.
static ArrayRef<const SourceFile *>
filesAboutTargets(const build::BuildModel &Build, cxx::SourceIndex &Index) {
  using Files = std::vector<const SourceFile *>;
  return Index.rememberAs<Files>("files about targets", [&] {
    Files Found;
    for (const SourceFile *File : compiledFiles(Build, Index))
      if (mayAskForTarget(File->text()) || mayPasteTarget(File->text()) ||
          containsText(File->text(), BoundsAttribute))
        Found.push_back(File);
    return Found;
  });
}

/// A template that is given the target may be specialized for the old one only.
static std::optional<UnreadySource>
judgeSpecializations(const build::BuildModel &Build, cxx::SourceIndex &Index,
                     unsigned Old, unsigned New) {
  if (!Index.remember("a template is given the target", [&] {
        return llvm::any_of(filesAboutTargets(Build, Index),
                            [](const SourceFile *File) {
                              return hasTemplateArgument(*File, TargetMacro);
                            });
      }))
    return std::nullopt;
  auto FileWith = [&](unsigned Target) -> const SourceFile * {
    for (Language Lang : {Language::Cuda, Language::Header})
      for (const SourceFile *File : Build.filesIn(Lang))
        if (hasTemplateArgument(*File, std::to_string(Target * 10)))
          return File;
    return nullptr;
  };
  const SourceFile *File = FileWith(Old);
  if (!File || FileWith(New))
    return std::nullopt;
  return UnreadySource{File, true,
                       "has a specialization for sm_" + std::to_string(Old) +
                           " but none for"};
}

static std::vector<UnreadySource> unreadySources(const build::BuildModel &Build,
                                                 cxx::SourceIndex &Index,
                                                 unsigned Old, unsigned New,
                                                 bool IsStrict) {
  std::vector<UnreadySource> Found;
  if (auto Unready = judgeSpecializations(Build, Index, Old, New))
    Found.push_back(*Unready);
  for (const SourceFile *File : filesAboutTargets(Build, Index)) {
    if (containsText(File->text(), TargetMacro))
      if (auto Unready = judgeBranches(*File, Old, New))
        Found.push_back(*Unready);
    if ((mayAskForTarget(File->text()) && !readsTheSame(*File, Old, New)) ||
        mayPasteTarget(File->text()))
      Found.push_back({File, false, "may compile other code for"});
    if (containsText(File->text(), TargetMacro))
      if (auto Unready = judgeDefinitions(*File, Old, New))
        Found.push_back(*Unready);
    if (IsStrict && containsText(File->text(), BoundsAttribute))
      if (auto Unready = judgeBounds(*File, New))
        Found.push_back(*Unready);
  }
  // A build hands text to the compiler too: in options, and in files it names.
  for (const SourceFile *File : cxx::otherTextsWith(Index, TargetMacro))
    if (asksOutsideComments(*File) && !readsTheSame(*File, Old, New))
      Found.push_back({File, false, "may compile other code for"});
  return Found;
}

/// Whether a word of \p Line that is not known may stand for \p File, which no
/// command is known to compile.
static bool mayNameUnseen(const build::BuildModel &Build,
                          cxx::SourceIndex &Index, const build::Command &Line,
                          const SourceFile &File) {
  return File.path().starts_with(Line.Directory) &&
         llvm::any_of(Line.Words,
                      [](const build::Word &Each) {
                        return !Each.isKnown() &&
                               !StringRef(Each.Text).starts_with("-") &&
                               (Each.Key.empty() || Each.Key == "SOURCES");
                      }) &&
         Index.remember("no command compiles " + File.path(), [&] {
           return llvm::none_of(
               Build.commands(), [&](const build::Command &Each) {
                 return llvm::is_contained(Each.Sources, File.path());
               });
         });
}

/// Whether the unit of \p Source has an #include of a macro, which may name any
/// file.
static bool includesByMacro(cxx::SourceIndex &Index, StringRef Source) {
  auto Has = [&](const SourceFile *File) {
    const cxx::TokenStream &Lines = Index.directives(*File);
    return llvm::any_of(Lines.directives(), [&](const cxx::Directive &Line) {
      return Line.Kind == cxx::DirectiveKind::Include &&
             !Lines.includedName(Line);
    });
  };
  return Index.remember("includes by macro " + Source, [&] {
    const SourceFile *Main = Index.workspace().tryOpen(Source);
    return Main && llvm::any_of(Index.includeGraph().withIncluded(*Main), Has);
  });
}

/// A header counts for every command, and so does any other text that is no
/// source, a source that another includes, or if the sources of none are known.
static bool mayBeCompiledFor(const build::BuildModel &Build,
                             cxx::SourceIndex &Index, const SourceFile &File,
                             const Entry &Going) {
  if (llvm::any_of(Going.Mentions, [&](const Mention &One) {
        return mayNameUnseen(Build, Index, *One.Reaches, File);
      }))
    return true;
  bool AreKnown = false;
  for (const Mention &One : Going.Mentions)
    for (const std::string &Source : One.Reaches->Sources) {
      if (Source == File.path() || includesByMacro(Index, Source))
        return true;
      AreKnown = true;
    }
  return !AreKnown || !isMainFile(File.language()) ||
         !Index.includers(File.path()).empty();
}

std::optional<UnreadySource> SourceBranches::unreadyFor(const Entry &Going,
                                                        unsigned New) {
  unsigned Old = Going.Mentions[0].Target.Number;
  bool IsStrict = llvm::any_of(Going.Mentions, [](const Mention &One) {
    return One.Reaches && build::mayRejectAssemblerWarnings(*One.Reaches);
  });
  auto [Sources, IsNew] = Known.try_emplace({Old, New, IsStrict});
  if (IsNew)
    Sources->second = unreadySources(Build, Index, Old, New, IsStrict);

  std::optional<UnreadySource> Worst;
  for (const UnreadySource &Each : Sources->second)
    if ((!Worst || (Each.Stops && !Worst->Stops)) &&
        mayBeCompiledFor(Build, Index, *Each.File, Going))
      Worst = Each;
  return Worst;
}

} // namespace cudamigrate::arch
