#include "checks/build/model/Compilation.h"
#include "checks/build/model/Defines.h"
#include "checks/build/model/KeyOwners.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

using catalog::Compiler;
using catalog::Content;

static Compilation partFor(Compiler Wanted, const Command &Made) {
  bool ByNvcc = Wanted == Compiler::Nvcc;
  Compilation Part{&Made, ByNvcc, {}, {}, {}};
  bool IsCommandLine = Made.Shape == Form::Run;
  // Long runs of words share their key.
  StringRef Key;
  Compiler For = Compiler::Any;
  for (const Word &Each : Made.Words) {
    if (!IsCommandLine && Each.Key != Key) {
      Key = Each.Key;
      For = compilerOf(Made, Key);
    }
    if (!Each.isLive() || Each.has(ByNvcc ? HostOnly : CudaOnly))
      continue;
    if (For == Compiler::Any || For == Wanted)
      Part.Words.push_back(&Each);
    else if (isKeyGuessed(Made, Key))
      Part.GuessedAway.push_back(&Each);
  }
  bool AllAreCuda =
      IsCommandLine && ByNvcc &&
      llvm::any_of(Part.valuesOf({"-x", "--x"}),
                   [](const Word &Each) { return Each.Text == "cu"; });
  for (StringRef Source : Made.Sources) {
    Language Lang = languageOf(Source);
    auto Set = llvm::find_if(Made.CompiledAsCuda, [&](const auto &Each) {
      return Each.first == Source;
    });
    bool MayBeCuda = Lang == Language::Cuda || Set != Made.CompiledAsCuda.end();
    bool IsCuda = Lang == Language::Cuda || (MayBeCuda && Set->second);
    if (ByNvcc ? MayBeCuda || (IsCommandLine && Lang == Language::Cxx) ||
                     (Lang == Language::C && AllAreCuda)
               : Lang == Language::Cxx && !IsCuda)
      Part.Sources.push_back(Source);
  }
  return Part;
}

static bool keysOptionsOfNvcc(StringRef Key) {
  const catalog::BuildName *Known = catalog::findBuildName(Key);
  return Known && Known->Holds == Content::Options &&
         Known->For == Compiler::Nvcc;
}

static bool isKnownToReachNvcc(const Word *Each) {
  return (Each->Holds == Content::Options && keysOptionsOfNvcc(Each->Key)) ||
         StringRef(Each->Text).starts_with("cuda_std=");
}

static bool namesNvcc(const Word *Each) {
  return isKnownToReachNvcc(Each) || keysOptionsOfNvcc(Each->Key) ||
         suggests(Each->Key, Convention::NvccProgram);
}

SmallVector<Compilation, 2> compilationsOf(const Command &Made) {
  if (Made.Shape == Form::Target || Made.Shape == Form::Call) {
    SmallVector<Compilation, 2> Parts = {partFor(Compiler::Nvcc, Made),
                                         partFor(Compiler::Host, Made)};
    // Sources that were not found may still be CUDA ones.
    llvm::erase_if(Parts, [&](const Compilation &Part) {
      return Part.Sources.empty() && !(Part.ByNvcc && Made.Sources.empty() &&
                                       llvm::any_of(Part.Words, namesNvcc));
    });
    return Parts;
  }
  if (Made.presumedProgram() == Tool::HostCompiler)
    return {partFor(Compiler::Host, Made)};
  if (Made.presumedProgram() == Tool::Nvcc ||
      (Made.Shape == Form::Setting &&
       suggests(Made.Name, Convention::NvccOptions)))
    return {partFor(Compiler::Nvcc, Made)};
  return {};
}

std::string Compilation::guess() const {
  if (Command->Shape == Form::Run)
    return Command->ProgramGuess;
  if (Command->Shape == Form::Setting)
    return catalog::findBuildName(Command->Name)
               ? ""
               : guessFrom(Command->Name, Convention::NvccOptions);
  if (isTarget() || !Sources.empty() || llvm::any_of(Words, isKnownToReachNvcc))
    return "";
  auto Named = llvm::find_if(Words, namesNvcc);
  return Named == Words.end() ||
                 (catalog::ruleLists("options-for", (*Named)->Key) &&
                  !isBorrowed(*Command, (*Named)->Key))
             ? ""
             : describeGuess((*Named)->Key, Convention::ForNvcc);
}

bool Compilation::isForwarded(size_t Index) const {
  StringRef Option = Index > 0 ? StringRef(Words[Index - 1]->Text) : "";
  return !Option.contains('=') &&
         (Option.starts_with("-X") ||
          (Option.starts_with("--") && Option.ends_with("-options")));
}

std::vector<Word> Compilation::valuesOf(ArrayRef<StringRef> Names) const {
  std::vector<Word> Values;
  for (auto [Index, Each] : llvm::enumerate(Words)) {
    StringRef Name = StringRef(Each->Text).split('=').first;
    if (!llvm::is_contained(Names, Name) || (ByNvcc && isForwarded(Index)))
      continue;
    if (Name.size() < Each->Text.size())
      Values.push_back(Each->slice(Name.size() + 1));
    else if (Index + 1 < Words.size())
      Values.push_back(*Words[Index + 1]);
  }
  return Values;
}

std::vector<StringRef> Compilation::defines() const {
  std::vector<StringRef> Macros;
  for (const Define &Each : definesIn(Words))
    Macros.push_back(Each.Text);
  return Macros;
}

bool Compilation::isSeparable() const {
  auto IsOn = [](const Word &Value) {
    std::string Text = StringRef(Value.Text).lower();
    return !llvm::is_contained({"false", "off", "no", "0"}, StringRef(Text));
  };
  return llvm::any_of(valuesOf({"-rdc", "--relocatable-device-code"}), IsOn) ||
         llvm::any_of(Words, [&](const Word *Each) {
           return Each->Text == "-dc" || Each->Text == "--device-c" ||
                  (Each->Holds == Content::Separable && IsOn(*Each));
         });
}

} // namespace cudamigrate::build
