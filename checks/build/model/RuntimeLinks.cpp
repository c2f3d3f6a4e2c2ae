#include "checks/build/model/RuntimeLinks.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/LinkedTargets.h"
#include "checks/build/model/Links.h"
#include "checks/build/model/ObjectNames.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {

enum class Runtime : std::uint8_t { Unknown, Linked, Missing };

class RuntimeLinkFinder {
public:
  RuntimeLinkFinder(StringRef Source, const BuildModel &Model,
                    const Project &Tree)
      : Source(Source), Model(Model), Tree(Tree) {}

  RuntimeLinks find(StringRef Library) && {
    // A Compilation would leave out the sources in C.
    for (const Command &Made : Model.commands()) {
      if (!llvm::is_contained(Made.Sources, Source) ||
          (Made.Marks & (Pinned | OtherPlatform)))
        continue;
      if (Made.Shape != Form::Run)
        Links.emplace_back(&Made, ofTarget(Made));
      else if (isLink(Made))
        Links.emplace_back(&Made, ofLine(Made, lastWordWithSource(Made)));
      else if (Made.presumedProgram() != Tool::Unknown)
        followObject(Made);
    }
    for (auto &[Link, Has] : Links)
      if (Has == Runtime::Linked && !Link->ProgramGuess.empty())
        Has = Runtime::Unknown;
    auto AllAre = [&](Runtime Wanted) {
      return llvm::all_of(llvm::make_second_range(Links),
                          [&](Runtime Each) { return Each == Wanted; });
    };
    RuntimeLinks Found{!Links.empty() && AllAre(Runtime::Linked)};
    // Beside other links, one without the library may be for the CPU alone.
    for (auto [Link, Has] : Links)
      if (Has == Runtime::Missing && !Link->HasUnseenVariants &&
          (AllAre(Runtime::Missing) || linksPartOf(*Link, Library)))
        return {false, Link};
    return Found;
  }

private:
  /// Whether it links \p Library, or a part of it, as nppig is of NPP.
  static bool linksPartOf(const Command &In, StringRef Library) {
    return llvm::any_of(In.Words, [&](const Word &Each) {
      StringRef Name = llvm::sys::path::filename(Each.Text);
      bool IsLibrary = Name.consume_front("-l") || Name.consume_front("lib") ||
                       Name.consume_front("CUDA::") ||
                       Each.Key == "LINK_LIBRARIES";
      Name = Name.split('.').first.split("_static").first;
      return IsLibrary && Name.starts_with_insensitive(Library) &&
             !catalog::sonameVersion(Name, catalog::releases().front()).empty();
    });
  }

  static bool mayNameRuntime(const Word &Each) {
    return suggests(Each.Text, Convention::RuntimeLibrary);
  }

  static bool hasOption(const Command &In,
                        std::initializer_list<StringRef> Options) {
    return llvm::any_of(In.Words, [&](const Word &Each) {
      return llvm::is_contained(Options, StringRef(Each.Text));
    });
  }

  static bool isLink(const Command &Line) {
    return Line.Shape == Form::Run && Line.presumedProgram() != Tool::Unknown &&
           !hasOption(Line, {"-c", "--compile", "/c", "-dc", "--device-c", "-E",
                             "-S", "-M", "-MM", "-r", "-lib", "--lib", "-dlink",
                             "--device-link", "-ptx", "-cubin", "-fatbin",
                             "-fsyntax-only"});
  }

  static bool isCertain(const Word &Each) {
    return Each.isLive() && !Each.has(Switched | Doubtful | Optional | Guessed);
  }

  static bool linksRuntime(const Command &In, const Word &Each) {
    if (!isCertain(Each))
      return false;
    if (isOneOf(Each.Key, {"LINK_LIBRARIES", "INTERFACE_LINK_LIBRARIES"}) &&
        isOneOf(Each.Text, {"cudart", "cudart_static", "CUDA::cudart",
                            "CUDA::cudart_static", "${CUDA_LIBRARIES}"}))
      return true;
    return linkFormOf("cudart", In, Each) != LinkForm::None ||
           linkFormOf("cudart_static", In, Each) != LinkForm::None;
  }

  size_t lastWordWithSource(const Command &Line) const {
    for (size_t At = Line.Words.size(); At-- > 0;)
      if (llvm::is_contained(
              Model.sourcesNamedBy(Line.Words[At], Line.Directory), Source))
        return At;
    return Line.Words.size();
  }

  /// A library serves only the files before it, and ours is the word \p At.
  static Runtime ofLine(const Command &Line, size_t At) {
    if (llvm::any_of(
            ArrayRef(Line.Words).drop_front(At),
            [&](const Word &Each) { return linksRuntime(Line, Each); }))
      return Runtime::Linked;
    bool IsOff =
        hasOption(Line, {"-cudart=none", "--cudart=none"}) ||
        (hasOption(Line, {"-cudart", "--cudart"}) && hasOption(Line, {"none"}));
    // An unknown $(NVCC) may bring options of its own.
    if (Line.presumedProgram() == Tool::Nvcc && !IsOff)
      return compilerCalled(Line.Name) == Tool::Nvcc ? Runtime::Linked
                                                     : Runtime::Unknown;
    auto MayBringIt = [](const Word &Each) {
      StringRef Text = Each.Text;
      if (isOneOf(Text.take_front(2), {"-I", "-L", "-D"}) ||
          Text.ltrim('-').starts_with("cudart="))
        return false;
      return !Each.isKnown() || Text.starts_with("@") ||
             (mayNameRuntime(Each) && Text.ltrim('-') != "cudart");
    };
    // A shared library may leave its symbols to the program.
    return hasOption(Line, {"-shared", "--shared"}) ||
                   llvm::any_of(llvm::drop_begin(Line.Words), MayBringIt)
               ? Runtime::Unknown
               : Runtime::Missing;
  }

  Runtime ofTarget(const Command &Target) const {
    std::vector<const Word *> Libraries = Target.words("LINK_LIBRARIES");
    auto Reached = LinkedTargets(Model).reachedFrom(Target, Libraries);
    auto Has = [](const Command &In, StringRef Key) {
      return llvm::any_of(In.Words, [&](const Word &Each) {
        return (In.Shape != Form::Target || Each.Key == Key) &&
               linksRuntime(In, Each);
      });
    };
    if (Has(Target, "LINK_LIBRARIES") ||
        llvm::any_of(Reached, [&](const auto &Each) {
          return !(Each.second & (Switched | Doubtful | Optional)) &&
                 Has(*Each.first, "INTERFACE_LINK_LIBRARIES");
        }))
      return Runtime::Linked;
    if (Target.Shape != Form::Target)
      return Runtime::Unknown;
    // CMake gives the runtime to a target with a source in the CUDA language.
    auto IsCuda = [](const Word *Each) {
      return StringRef(Each->Text).ends_with(".cu");
    };
    std::vector<const Word *> Sources = Target.words("SOURCES");
    if (Target.words("CUDA_RUNTIME_LIBRARY").empty() &&
        llvm::any_of(Sources, [&](const Word *Each) {
          return IsCuda(Each) && isCertain(*Each) &&
                 Each->has(AfterCudaEnabled);
        }))
      return Runtime::Linked;
    auto IsPlain = [](const Word *Each) {
      StringRef Name = Each->Text;
      return Each->isKnown() && !Name.contains("$<") &&
             (Name.starts_with("CUDA::") || !Name.contains("::"));
    };
    bool IsAllSeen =
        Target.Makes == Product::Executable && Reached.empty() &&
        Target.CompiledAsCuda.empty() && llvm::all_of(Libraries, IsPlain) &&
        llvm::all_of(Sources, IsPlain) && llvm::none_of(Sources, IsCuda);
    return IsAllSeen && !mayBeLinkedElsewhere(Target) ? Runtime::Missing
                                                      : Runtime::Unknown;
  }

  /// By the linker's flags, FindCUDA, or a function that we do not know.
  bool mayBeLinkedElsewhere(const Command &Target) const {
    StringRef Declarer = Target.Where.File->text()
                             .substr(Target.Where.Range.Begin)
                             .take_while(isIdentifierByte);
    return catalog::ruleValue("tool-function", Declarer.lower()) ==
               "FindCUDA" ||
           llvm::any_of(Model.commands(), [&](const Command &Other) {
             if (Other.Root != Target.Root)
               return false;
             if (Other.Shape == Form::Target && &Other != &Target)
               return !Other.Where || StringRef(Other.Name).contains("${");
             return llvm::any_of(Other.Words, mayNameRuntime) ||
                    (Other.Shape == Form::Call && !Other.Words.empty() &&
                     Other.Words[0].Text == Target.Name);
           });
  }

  /// Adds the links that take the object file of \p Made.
  void followObject(const Command &Made) {
    std::vector<Word> Outputs = compilationsOf(Made)[0].valuesOf({"-o"});
    std::string Object = (objectStem(Source) + ".o").str();
    // Of a pattern rule, only the name tells which object it makes.
    bool IsGuess = !Outputs.empty() &&
                   (!Outputs[0].isKnown() || Outputs.size() > 1 ||
                    Outputs[0].Text.find_first_of("%*") != std::string::npos);
    if (!Outputs.empty() && !IsGuess)
      Object = Outputs[0].Text;
    size_t Before = Links.size();
    if (!IsGuess || !sharesObjectName(Source, Made.Directory, Tree))
      for (const Command &Line : Model.commands()) {
        if (Line.Directory != Made.Directory || Line.Root != Made.Root ||
            !(isLink(Line) || Line.Name == "ar"))
          continue;
        auto Taken = llvm::find_if(
            Line.Words, [&](const Word &Each) { return Each.Text == Object; });
        if (Taken == Line.Words.end())
          continue;
        Runtime Has = isLink(Line) ? ofLine(Line, Taken - Line.Words.begin())
                                   : Runtime::Unknown;
        bool IsSure = !IsGuess && Made.ProgramGuess.empty();
        Links.emplace_back(
            &Line, !IsSure && Has == Runtime::Linked ? Runtime::Unknown : Has);
      }
    if (Links.size() == Before)
      Links.emplace_back(&Made, Runtime::Unknown);
  }

  StringRef Source;
  const BuildModel &Model;
  const Project &Tree;
  std::vector<std::pair<const Command *, Runtime>> Links;
};

} // namespace

RuntimeLinks runtimeLinksOf(StringRef Source, StringRef Library,
                            const BuildModel &Model, const Project &Tree) {
  return RuntimeLinkFinder(Source, Model, Tree).find(Library);
}

} // namespace cudamigrate::build
