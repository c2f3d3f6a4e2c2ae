#include "checks/build/model/WarningOptions.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

namespace {

/// The state that one compiler's options add up to. The table warning-rules
/// describes the effects.
class WarningState {
public:
  explicit WarningState(Outlook Assume) : Assume(Assume) {}

  void apply(StringRef Effect, const CompilerOption &By) {
    bool Rejects =
        isOneOf(Effect, {"all", "all-if-shown", "shown", "these", "perhaps"});
    if ((By.IsUncertain || isOneOf(Effect, {"perhaps", "unsure"})) &&
        Rejects != (Assume == Outlook::Worst))
      return;
    const Word *Cause = Rejects ? By.Spelled : nullptr;
    if (isOneOf(Effect, {"all", "all-if-shown", "not-all"})) {
      OfAll = Cause;
      NeedsLevel = Effect == "all-if-shown";
    } else if (isOneOf(Effect, {"these", "perhaps", "not-these"})) {
      OfThese = Cause;
    }
    IsShown |= Effect == "shown";
    IsMuted |= isOneOf(Effect, {"mute", "unsure"});
  }

  const Word *cause() const {
    bool IsHidden = NeedsLevel && !IsShown && Assume == Outlook::Best;
    return IsMuted ? nullptr : OfThese.value_or(IsHidden ? nullptr : OfAll);
  }

private:
  Outlook Assume;
  const Word *OfAll = nullptr;
  std::optional<const Word *> OfThese;
  bool NeedsLevel = false, IsShown = false, IsMuted = false;
};

SmallVector<StringRef> itemsOf(StringRef List, StringRef Between = ", \"'") {
  SmallVector<StringRef> Items;
  llvm::SplitString(List, Items, Between);
  return Items;
}

/// The name and value of a build tool's own setting for warnings as errors.
std::optional<std::pair<StringRef, StringRef>> toolSetting(const Word &Each) {
  StringRef Key = StringRef(Each.Key).substr(Each.Key.rfind('.') + 1);
  for (auto Setting :
       {std::pair(Key, StringRef(Each.Text)), StringRef(Each.Text).split('=')})
    if (catalog::ruleLists("warnings-as-errors", Setting.first))
      return Setting;
  return std::nullopt;
}

/// With one dash where nvcc takes one or two.
StringRef plainOption(StringRef Text) {
  return Text.drop_front(Text.starts_with("--"));
}

void applyNvccOption(StringRef Name, StringRef List, const CompilerOption &By,
                     CodeSide Side, WarningState &State) {
  bool IsHost = Side == CodeSide::Host;
  StringRef Rule = IsHost ? "nvcc-host-warnings" : "nvcc-device-warnings";
  if (isOneOf(Name, {"-Xcompiler", "-compiler-options"})) {
    for (StringRef Item : itemsOf(IsHost ? List : ""))
      State.apply(catalog::ruleValue("host-warnings", Item), By);
  } else if (Name == "-Werror") {
    for (StringRef Item : itemsOf(List))
      State.apply(catalog::ruleValue(Rule, (Name + "=" + Item).str()), By);
  } else if (Name.starts_with("-diag") || Name == "-Xcudafe") {
    for (StringRef Item : itemsOf(IsHost ? "" : List, ",= \"'"))
      if (catalog::ruleLists("device-diagnostic", Item))
        State.apply(Name.contains("error") || List.contains("error") ? "perhaps"
                                                                     : "unsure",
                    By);
  } else if (StringRef Own = catalog::ruleValue(Rule, Name); !Own.empty()) {
    State.apply(Own, By);
  } else if (IsHost) {
    // CMake has nvcc pass on what it does not know.
    State.apply(
        catalog::ruleValue("host-warnings",
                           (Name + (List.empty() ? "" : "=") + List).str()),
        By);
  }
}

bool takesValue(StringRef Name) {
  return Name == "-Werror" || Name.starts_with("-X") ||
         Name.starts_with("-diag") || Name.ends_with("-options");
}

} // namespace

const Word *optionThatRejects(ArrayRef<CompilerOption> Options, bool ByNvcc,
                              CodeSide Side, Outlook Assume) {
  WarningState State(Assume);
  for (size_t I = 0; I < Options.size(); ++I) {
    CompilerOption By = Options[I];
    StringRef Text = plainOption(By.Spelled->Text);
    if (auto Setting = toolSetting(*By.Spelled)) {
      By.IsUncertain |= !By.Spelled->isKnown();
      if (By.Spelled->isKnown() &&
          !isOneOf(Setting->second.lower(), {"1", "on", "true", "yes", "y"})) {
        State.apply("not-all", By);
        continue;
      }
      State.apply(catalog::ruleValue("warnings-as-errors", Setting->first), By);
      continue;
    }
    if (!ByNvcc) {
      State.apply(catalog::ruleValue("host-warnings", Text), By);
      continue;
    }
    StringRef Name = Text.take_front(Text.find_first_of("= "));
    StringRef List = Text.substr(Name.size() + 1);
    if (Name == Text && takesValue(Name) && I + 1 < Options.size()) {
      By = {Options[I + 1].Spelled,
            By.IsUncertain || Options[I + 1].IsUncertain};
      List = Options[++I].Spelled->Text;
    }
    applyNvccOption(Name, List, By, Side, State);
  }
  return State.cause();
}

bool isAboutDeprecations(const Word &Each) {
  StringRef Text = Each.Text;
  return toolSetting(Each) || Text.contains("deprecated-declarations") ||
         Text.contains("all-warnings") ||
         catalog::ruleLists("host-warnings", Text) ||
         llvm::any_of(itemsOf(Text, ",= \"'"), [&](StringRef Item) {
           return (catalog::ruleLists("host-warnings", Item) &&
                   !Text.contains((Item + "=").str())) ||
                  catalog::ruleLists("device-diagnostic", Item);
         });
}

bool mayRejectAssemblerWarnings(const Command &Made) {
  bool IsForwarded = false;
  return llvm::any_of(Made.Words, [&](const Word &Each) {
    StringRef Text = Each.Text;
    bool NamesAssembler = Made.Name == "ptxas" ||
                          namesOption(Each, "-Xptxas") ||
                          namesOption(Each, "-ptxas-options");
    bool Reaches = std::exchange(IsForwarded, NamesAssembler) || NamesAssembler;
    return Each.isLive() &&
           (toolSetting(Each) || namesOption(Each, "all-warnings") ||
            (Reaches &&
             (Text.contains("-Werror") || Text.contains("warning-as-error"))));
  });
}

std::string spellOption(const Word &Each) {
  if (auto Setting = toolSetting(Each))
    return Setting->first.str();
  StringRef Text = plainOption(Each.Text);
  bool IsKind = !Text.contains("/W") && !Text.starts_with("-");
  return (IsKind ? "-Werror " : "") + Text.str();
}

} // namespace cudamigrate::build
