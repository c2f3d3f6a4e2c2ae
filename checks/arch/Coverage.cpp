#include "checks/arch/Coverage.h"
#include "checks/arch/Support.h"
#include "checks/catalog/Gpus.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::arch {

using Syntax = Mention::Syntax;

bool isGone(Architecture Target, Release Under) {
  return !isSupported(Target, Under) &&
         (Target < oldestTarget(Under) || newName(Target, Under));
}

static bool mayGivePtx(const Mention &Each) {
  // -arch=sm_60 embeds PTX too, unless -code comes with it.
  return Each.GivesPtx || Each.In == Syntax::SoleFlag ||
         Each.In == Syntax::OtherList;
}

static bool servesNatively(const Mention &Each, Architecture Target,
                           unsigned Capability) {
  return Each.GivesCode && catalog::machineCodeRuns(Target, Capability);
}

bool serves(const Mention &Each, Architecture Target, unsigned Capability,
            bool Generously) {
  return servesNatively(Each, Target, Capability) ||
         ((Generously ? mayGivePtx(Each) : Each.GivesPtx) &&
          catalog::ptxCompiles(Target, Capability));
}

static bool makesRelocatableCode(const build::Command &Line) {
  return llvm::any_of(Line.Words, [](const build::Word &Option) {
    return catalog::ruleLists("relocatable-code", Option.Text) ||
           catalog::ruleLists("relocatable-code", Option.Key);
  });
}

static bool isEmbedded(unsigned Capability) {
  const catalog::GpuGeneration *Gpu = catalog::findGpuGeneration(Capability);
  return Gpu && Gpu->Embedded;
}

/// Whether the user may replace \p Other and keep \p Fault. Make's command line
/// sets any variable; that is expected of one with bare numbers, and of any
/// beside the PTX that is there for all other GPUs.
static bool mayBeReplacedApart(const Entry &Other, const Entry &Fault,
                               bool IsPtx) {
  const build::Layout::Statement *Own = Other.Statement;
  if (!Own || Own == Fault.Statement)
    return false;
  if (Own->Is == build::Layout::Statement::Defaults)
    return true;
  return Other.file().language() == Language::Make && Own->assigns() &&
         (!Fault.Statement || Fault.Statement->Name != Own->Name) &&
         (IsPtx || !Other.file().text(Own->Range).contains("arch="));
}

namespace {
class CoveragePlanner {
public:
  CoveragePlanner(ArrayRef<Entry> All, Release From, Release Under)
      : From(From), Under(Under) {
    for (Architecture Each : catalog::architectures(Under))
      if (!Each.Suffix)
        Gpus.push_back(Each.Number);
    for (const Entry &Each : All)
      if (llvm::any_of(Each.Mentions, [&](const Mention &One) {
            return isGone(One.Target, Under);
          }))
        Faults.push_back(&Each);
      else
        keep(Each, std::nullopt);
  }

  llvm::DenseMap<const Entry *, Fate> run() && {
    // Those that must stay come first, then those that would serve the most.
    std::vector<std::tuple<bool, bool, Architecture, const Entry *>> Ranked;
    Ranked.reserve(Faults.size());
    for (const Entry *Each : Faults)
      Ranked.emplace_back(mustStay(*Each),
                          llvm::any_of(Each->Mentions, mayGivePtx),
                          Each->Mentions.back().Target, Each);
    llvm::sort(Ranked, std::greater());
    llvm::DenseMap<const Entry *, Fate> Fates;
    for (const auto &Next : Ranked) {
      const auto *Each = std::get<const Entry *>(Next);
      const Fate &Decided = Fates[Each] = decide(*Each);
      if (Decided.New)
        keep(*Each, Decided.New);
    }
    return Fates;
  }

private:
  /// A mention that is there after the fix.
  struct Survivor {
    const Entry *Of;
    const Mention *Is;
    Architecture Target;
  };

  void keep(const Entry &Kept, std::optional<Architecture> New) {
    for (const Mention &Each : Kept.Mentions) {
      Survivor Next{&Kept, &Each,
                    isGone(Each.Target, Under) ? New.value_or(Each.Target)
                                               : Each.Target};
      if (!(Each.Marks & build::Doubtful))
        ByCommand[Each.Reaches].push_back(Next);
      if (Kept.Items)
        ByList[Kept.Items->List].push_back(Next);
    }
  }

  std::optional<Architecture> renamed(const Entry &Each) const {
    return newName(Each.Mentions.back().Target, Under);
  }

  bool mustStay(const Entry &Each) const {
    return Each.Parts.empty() || renamed(Each) ||
           llvm::any_of(Each.Mentions, [&](const Mention &One) {
             return !isGone(One.Target, Under);
           });
  }

  std::vector<Survivor> companionsOf(const Entry &Fault, const Mention &One) {
    std::vector<Survivor> Found;
    for (const Survivor &Each : ByCommand[One.Reaches])
      if (Each.Of->accompanies(Fault, Under.Major))
        Found.push_back(Each);
    return Found;
  }

  /// What the companions of an entry leave for it to do.
  struct Need {
    std::vector<unsigned> Unserved;
    bool LosesMachineCode = false, IsAlone = false, IsAloneInList = false;
  };

  bool isRelocatable(const Mention &Each) {
    auto [Answer, IsNew] = Relocatable.try_emplace(Each.Reaches);
    if (IsNew)
      Answer->second = Each.Reaches && makesRelocatableCode(*Each.Reaches);
    return Answer->second;
  }

  Need needOf(const Entry &Fault) {
    Need Left;
    for (const Mention &One : Fault.Mentions) {
      std::vector<Survivor> Others = companionsOf(Fault, One);
      Left.IsAlone |= Others.empty();
      Left.IsAloneInList |= llvm::none_of(Others, [&](const Survivor &Each) {
        return Each.Of->sharesListWith(Fault);
      });
      llvm::erase_if(Others, [&](const Survivor &Each) {
        return mayBeReplacedApart(*Each.Of, Fault, One.GivesPtx);
      });
      // What was linked for the dropped target is now linked for the oldest.
      Left.LosesMachineCode |= isRelocatable(One) &&
                               llvm::none_of(Others, [&](const Survivor &Each) {
                                 return Each.Target == oldestTarget(Under);
                               });
      for (unsigned Gpu : Gpus) {
        Left.LosesMachineCode |=
            servesNatively(One, One.Target, Gpu) &&
            llvm::none_of(Others, [&](const Survivor &Each) {
              return servesNatively(*Each.Is, Each.Target, Gpu);
            });
        // Items of one syntax have PTX alike, whether we can tell or not.
        if (serves(One, One.Target, Gpu, /*Generously=*/true) &&
            !llvm::is_contained(Left.Unserved, Gpu) &&
            llvm::none_of(Others, [&](const Survivor &Each) {
              return serves(*Each.Is, Each.Target, Gpu,
                            !One.GivesPtx && Each.Is->In == One.In);
            }))
          Left.Unserved.push_back(Gpu);
      }
    }
    return Left;
  }

  /// Whether the list of \p Fault has \p Target already, spelled as it would
  /// be.
  bool wouldRepeat(const Entry &Fault, Architecture Target) {
    auto Spelling = [](const Entry &Each) {
      ByteRange Whole = Each.Parts.back(),
                Number = Each.Mentions[0].Number.Range;
      return std::pair(Each.file().text({Whole.Begin, Number.Begin}),
                       Each.file().text({Number.End, Whole.End}));
    };
    return Fault.Items &&
           llvm::any_of(ByList[Fault.Items->List], [&](const Survivor &Each) {
             return Each.Target == Target && !Each.Of->Parts.empty() &&
                    Spelling(*Each.Of) == Spelling(Fault);
           });
  }

  /// Whether the oldest target, from the list of \p Fault, may reach each
  /// command that it does. A filter can take it from some.
  bool oldestGoesAlong(const Entry &Fault) {
    return Fault.Items && llvm::all_of(Fault.Mentions, [&](const Mention &One) {
             return llvm::any_of(ByList[Fault.Items->List],
                                 [&](const Survivor &Each) {
                                   return Each.Target == oldestTarget(Under) &&
                                          Each.Is->Reaches == One.Reaches;
                                 });
           });
  }

  /// Whether \p Each is a flag for nvcc, and all that a variable holds.
  static bool fillsVariable(const Entry &Each) {
    return Each.MayBeLast && Each.Items && Each.Statement &&
           Each.Statement->assigns() &&
           Each.Statement->Is != build::Layout::Statement::Appends &&
           Each.Items->range() == Each.Items->List->range() &&
           llvm::all_of(Each.Mentions, [](const Mention &One) {
             return One.In == Syntax::Gencode && One.Reaches &&
                    One.Reaches->Program == build::Tool::Nvcc;
           });
  }

  /// Whether the command of \p Fault has a variable for each of its targets.
  /// Such a variable stands for its target, so it should not get another.
  bool hasVariableOfItsOwn(const Entry &Fault) const {
    return fillsVariable(Fault) &&
           llvm::any_of(Faults, [&](const Entry *Other) {
             return fillsVariable(*Other) &&
                    Other->Statement->Name != Fault.Statement->Name &&
                    Other->Mentions[0].Reaches == Fault.Mentions[0].Reaches;
           });
  }

  Fate decide(const Entry &Fault) {
    Need Left = needOf(Fault);
    bool CanGo = !Fault.Parts.empty() &&
                 !(Fault.MayBeLast ? Left.IsAlone : Left.IsAloneInList);
    Fate Decided;
    if (std::optional<Architecture> New = renamed(Fault)) {
      // No toolkit accepts both names, so without a guard the old one has to
      // go.
      if (Fault.In->canGuard() || isSupported(*New, From) || !CanGo)
        Decided.New = New;
    } else if (Left.IsAlone && Left.Unserved.empty() &&
               !Left.LosesMachineCode && !mustStay(Fault) &&
               !isEmbedded(Fault.Mentions[0].Target.Number) &&
               hasVariableOfItsOwn(Fault)) {
      Decided.LeavesDefault = true;
    } else if (mustStay(Fault) ||
               ((!CanGo || !Left.Unserved.empty() || Left.LosesMachineCode) &&
                !wouldRepeat(Fault, oldestTarget(Under)))) {
      Decided.New = oldestTarget(Under);
      Decided.IsGuess = Left.IsAlone && Left.Unserved.empty() &&
                        (!Fault.Items || ByList[Fault.Items->List].empty());
      if (Decided.IsGuess && isEmbedded(Fault.Mentions[0].Target.Number))
        if (auto Next = llvm::find_if(Gpus, isEmbedded); Next != Gpus.end())
          Decided.New = {*Next, 0};
      Decided.OnlyPtx = Fault.Mentions[0].In == Syntax::CMakeList &&
                        Fault.Mentions[0].GivesPtx &&
                        Fault.Mentions[0].GivesCode &&
                        llvm::any_of(companionsOf(Fault, Fault.Mentions[0]),
                                     [&](const Survivor &Each) {
                                       return Each.Target == Decided.New &&
                                              !Each.Is->GivesPtx;
                                     });
    } else if (oldestGoesAlong(Fault)) {
      return Decided;
    }
    for (unsigned Gpu : Left.Unserved)
      if (!Decided.New ||
          llvm::none_of(Fault.Mentions, [&](const Mention &One) {
            return serves(One,
                          isGone(One.Target, Under) ? *Decided.New : One.Target,
                          Gpu, /*Generously=*/true);
          }))
        Decided.Unserved.push_back(Gpu);
    return Decided;
  }

  const Release From, Under;
  std::vector<unsigned> Gpus;
  std::vector<const Entry *> Faults;
  llvm::DenseMap<const build::Command *, std::vector<Survivor>> ByCommand;
  llvm::DenseMap<const build::Layout::List *, std::vector<Survivor>> ByList;
  llvm::DenseMap<const build::Command *, bool> Relocatable;
};
} // namespace

llvm::DenseMap<const Entry *, Fate> planFates(ArrayRef<Entry> All, Release From,
                                              Release Under) {
  return CoveragePlanner(All, From, Under).run();
}

} // namespace cudamigrate::arch
