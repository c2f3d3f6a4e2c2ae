#include "tool/config/CompilerFlags.h"
#include "checks/core/FileSystem.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace cudamigrate::config {

namespace {

enum class Effect : std::uint8_t {
  IncludeDirectory,
  SystemDirectory,
  ForcedInclude,
  Define,
  Undefine,
  Language,
  OptionsFile,
  HostOptions,
};

struct Flag {
  StringLiteral Name;
  Effect Does;
};

/// The first name that starts an argument counts.
constexpr Flag KnownFlags[] = {
    {"--include-path", Effect::IncludeDirectory},
    {"-I", Effect::IncludeDirectory},
    {"-iquote", Effect::IncludeDirectory},
    {"--system-include", Effect::SystemDirectory},
    {"-isystem", Effect::SystemDirectory},
    {"-idirafter", Effect::SystemDirectory},
    {"--pre-include", Effect::ForcedInclude},
    {"-include", Effect::ForcedInclude},
    {"--define-macro", Effect::Define},
    {"-D", Effect::Define},
    {"--undefine-macro", Effect::Undefine},
    {"-U", Effect::Undefine},
    {"--x", Effect::Language},
    {"-x", Effect::Language},
    {"--options-file", Effect::OptionsFile},
    {"-optf", Effect::OptionsFile},
    {"@", Effect::OptionsFile},
    {"--compiler-options", Effect::HostOptions},
    {"-Xcompiler", Effect::HostOptions},
};

class FlagReader {
public:
  /// nvcc splits a flag's value at commas; host compilers do not.
  FlagReader(StringRef Directory, bool SplitsAtCommas)
      : Directory(Directory), SplitsAtCommas(SplitsAtCommas) {}

  Expected<CompileFlags> parse(ArrayRef<std::string> Arguments) {
    if (Error Failure = read(Arguments))
      return Failure;
    llvm::append_range(Flags.IncludeDirectories, SystemDirectories);
    return std::move(Flags);
  }

private:
  Error read(ArrayRef<std::string> Arguments) {
    for (size_t I = 0; I < Arguments.size(); ++I) {
      StringRef Value = Arguments[I];
      const Flag *Known = llvm::find_if(KnownFlags, [&](const Flag &Candidate) {
        return Value.consume_front(Candidate.Name);
      });
      if (Known == std::end(KnownFlags) || Value == "-pch") {
        // `-std c++20` means the same as `-std=c++20`.
        bool IsValue = !Value.starts_with("-") && !Flags.Others.empty() &&
                       !StringRef(Flags.Others.back()).contains('=');
        Flags.Others.push_back(
            IsValue ? Flags.Others.back() + "=" + Arguments[I] : Arguments[I]);
        continue;
      }
      if (Value.empty() && I + 1 < Arguments.size())
        Value = Arguments[++I];
      else
        Value.consume_front("=");

      SmallVector<StringRef> Items{Value};
      if (SplitsAtCommas && Value.find_first_of("(\"\\") == StringRef::npos)
        Items = llvm::to_vector(llvm::split(Value, ','));
      for (StringRef Item : Items)
        if (!Item.empty())
          if (Error Failure = apply(Known->Does, Item))
            return Failure;
    }
    return Error::success();
  }

  Error readNested(StringRef Text) {
    if (++Depth > limits::OptionsFileDepth.Most)
      return llvm::createStringError(limits::OptionsFileDepth.reason());
    llvm::BumpPtrAllocator Memory;
    llvm::StringSaver Saver(Memory);
    SmallVector<const char *> Words;
    llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
    Error Result = read(std::vector<std::string>(Words.begin(), Words.end()));
    --Depth;
    return Result;
  }

  std::string absolute(StringRef Path) const {
    return realPath(Path.starts_with("/") ? Path.str()
                                          : joinPath(Directory, Path));
  }

  Error apply(Effect Does, StringRef Value) {
    switch (Does) {
    case Effect::IncludeDirectory:
      Flags.IncludeDirectories.push_back(absolute(Value));
      break;
    case Effect::SystemDirectory:
      SystemDirectories.push_back(absolute(Value));
      break;
    case Effect::ForcedInclude: {
      // Otherwise it is looked for along the include path.
      std::string Path = absolute(Value);
      Flags.ForcedIncludes.push_back(llvm::sys::fs::exists(Path) ? Path
                                                                 : Value.str());
      break;
    }
    case Effect::Define:
      forget(Value.split('=').first);
      Flags.Defines.push_back(Value.str());
      break;
    case Effect::Undefine:
      forget(Value);
      Flags.Undefines.push_back(Value.str());
      break;
    case Effect::Language:
      Flags.ForcedLanguage = llvm::StringSwitch<std::optional<Language>>(Value)
                                 .Cases("cu", "cuda", Language::Cuda)
                                 .Case("c++", Language::Cxx)
                                 .Case("c", Language::C)
                                 .Default(Flags.ForcedLanguage);
      break;
    case Effect::OptionsFile: {
      // CMake writes module maps only during the build.
      if (Value.ends_with(".modmap") && !llvm::sys::fs::exists(absolute(Value)))
        break;
      Expected<std::string> Text = readText(absolute(Value));
      if (!Text)
        return llvm::createFileError(absolute(Value), Text.takeError());
      return readNested(*Text);
    }
    case Effect::HostOptions:
      return readNested(Value);
    }
    return Error::success();
  }

  /// The last -D or -U of a macro counts.
  void forget(StringRef Macro) {
    auto Names = [&](StringRef Item) { return Item.split('=').first == Macro; };
    llvm::erase_if(Flags.Defines, Names);
    llvm::erase_if(Flags.Undefines, Names);
  }

  StringRef Directory;
  bool SplitsAtCommas;
  unsigned Depth = 0;
  CompileFlags Flags;
  std::vector<std::string> SystemDirectories;
};

} // namespace

Expected<CompileFlags> parseCompileFlags(ArrayRef<std::string> Arguments,
                                         StringRef Directory) {
  // A launcher such as ccache may come first.
  bool IsNvcc = llvm::any_of(Arguments.take_front(2), [](StringRef Word) {
    return !Word.starts_with("-") && llvm::sys::path::stem(Word) == "nvcc" &&
           !isSource(languageOf(Word));
  });
  return FlagReader(Directory, IsNvcc).parse(Arguments);
}

} // namespace cudamigrate::config
