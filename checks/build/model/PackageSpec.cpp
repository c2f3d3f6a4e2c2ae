#include "checks/build/model/PackageSpec.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/catalog/Runtimes.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

/// As package indexes tag the builds without CUDA.
static bool isOtherPlatformTag(StringRef Word) {
  return isOneOf(Word, {"cpu", "cpuonly", "rocm", "xpu"});
}

namespace {
/// Reads the parts of one word, each as a piece of Text.
class SpecReader {
public:
  /// Folds the letter case, and masks unknown parts with '$', in place.
  explicit SpecReader(const Word &Each) : Text(StringRef(Each.Text).lower()) {
    for (const Word::Part &Part : Each.Parts)
      if (!Part.IsKnown)
        std::fill(&Text[Part.InText.Begin], &Text[Part.InText.End], '$');
    for (size_t At = 0; (At = Text.find("%2b", At)) != std::string::npos;)
      Text.replace(At, 3, "+++");
  }

  std::optional<PackageSpec> package() {
    auto [Wanted, Marker] = StringRef(Text).split(" --hash").first.split(';');
    Wanted = Wanted.trim();
    Spec.Whole = rangeOf(Wanted);
    Spec.HasMarker = !Marker.trim().empty();
    Spec.LacksCuda = isForMacOs(Marker);
    if (StringRef Path = Wanted.split('#').first; Path.ends_with(".whl"))
      return wheel(Path);
    if (Wanted.contains("://"))
      return Wanted.contains("git+") ? std::nullopt : index(Wanted);
    // NVIDIA's conda channel has a label for each toolkit.
    if (Wanted.contains("/label/") && readTag(Wanted))
      return finish("cuda");
    if (size_t Channel = Wanted.find("::"); Channel != StringRef::npos)
      Wanted = Wanted.substr(Channel + 2);
    StringRef Name = Wanted.take_while([](char Byte) {
      return llvm::isAlnum(Byte) || StringRef("-_.$").contains(Byte);
    });
    StringRef Rest = Wanted.substr(Name.size()).ltrim();
    if (Name.empty() || !llvm::isAlpha(Name[0]) ||
        Rest.find_first_of("/:") == 0)
      return std::nullopt;
    readVariant(Rest);
    readVersions(Rest.starts_with("[") ? Rest.split(']').second : Rest);
    return named(Name);
  }

  std::optional<PackageSpec> knownIndex() {
    std::optional<PackageSpec> Found = package();
    return Found && Found->Is == PackageSpec::Index &&
                   (Found->Known || StringRef(Text).contains("/whl/"))
               ? Found
               : std::nullopt;
  }

  std::optional<PackageSpec> image() {
    StringRef Whole = StringRef(Text).split('@').first;
    Whole = Whole.substr(Whole.rfind('=') + 1);
    Whole.consume_front("docker://");
    auto [Repository, Tag] = Whole.rsplit(':');
    if (Tag.empty() || Tag.contains('/') || Whole.contains(' '))
      return std::nullopt;
    Spec.Is = PackageSpec::Image;
    Spec.Whole = rangeOf(Whole);
    readVariant(Whole.substr(Repository.rfind('/') + 1));
    readVersions(Tag);
    size_t Owner = Repository.rfind('/', Repository.rfind('/')) + 1;
    StringRef Stem = Repository.substr(Owner);
    Spec.IsInOtherRegistry =
        !isOneOf(Repository.take_front(Owner), {"", "docker.io/", "nvcr.io/"});
    return finish(Stem.str());
  }

private:
  ByteRange rangeOf(StringRef Part) const {
    auto Begin = unsigned(Part.data() - Text.data());
    return {Begin, unsigned(Begin + Part.size())};
  }

  static bool isForMacOs(StringRef Marker) {
    static const llvm::Regex Test(
        "(sys_platform|platform_system) *== *['\"]darwin");
    return !Marker.empty() &&
           llvm::all_of(llvm::split(Marker, " or "),
                        [](StringRef Each) { return Test.match(Each); });
  }

  void decideBy(StringRef Part) {
    Spec.Deciding = rangeOf(Part.drop_until(llvm::isDigit));
  }

  std::optional<ByteRange> readTag(StringRef Part) {
    std::optional<NamedRelease> Tag = namedMajor(Part);
    if (!Tag)
      return std::nullopt;
    Spec.CudaMajor = Tag->Toolkit.Major;
    decideBy(Part.slice(Tag->Range.Begin, Tag->Range.End));
    return Tag->Range;
  }

  /// Reads what extras, a local version, a build string or a tag say.
  void readVariant(StringRef Part) {
    readTag(Part);
    Spec.AsksForGpu |= hasWords(Part, "cuda") || hasWords(Part, "gpu");
    if (Spec.AsksForGpu || Spec.CudaMajor)
      return;
    // The index defines no extra, and only the start of a local version.
    SmallVector<StringRef, 8> Defined =
        wordsOf(Part.starts_with("[") ? Part.split(']').second : Part);
    if (Part.contains('+'))
      Defined = {Part.rsplit('+').second.take_while(llvm::isAlpha)};
    if (Spec.Is != PackageSpec::Image &&
        llvm::any_of(Defined, isOtherPlatformTag))
      Spec.LacksCuda = true;
    else
      Spec.SeemsToLackCuda |= suggests(Part, Convention::BuildWithoutCuda);
  }

  /// Reads the directories of an index or a wheel. PyTorch and those who follow
  /// it name the variant below whl/.
  void readDirectories(StringRef Path) {
    readTag(Path);
    bool IsBelow = false;
    for (StringRef Directory : llvm::split(Path, '/')) {
      if (StringRef Tag = Directory.take_while(llvm::isAlpha);
          IsBelow &&
          (isOtherPlatformTag(Tag) || isOneOf(Tag, {"cu", "cuda", "gpu"})))
        readVariant(Directory);
      IsBelow |= Directory == "whl";
    }
  }

  void readVersions(StringRef Part) {
    Part = Part.ltrim();
    Spec.Versions = VersionSpecifier(Part);
    Spec.IsExact = Part.starts_with("==") && !Part.contains('*');
    if (!Spec.CudaMajor)
      decideBy(Part);
  }

  /// Takes the release off the Debian package of a part of the toolkit, as in
  /// libcublas-dev-12-4.
  bool readComponent(StringRef &Name) {
    static const llvm::Regex Form(
        "^(cuda|cuda-.*|lib([a-z]+).*)-([0-9][0-9])-[0-9]$");
    SmallVector<StringRef, 4> Match;
    if (!Form.match(Name, &Match))
      return false;
    auto IsNamed = [&](const catalog::RuntimeLibrary &Each) {
      return Each.Names.front().equals_insensitive(Match[2]);
    };
    std::optional<Release> Toolkit = parseToolkitVersion(Match[3]);
    if (!Toolkit || (!Match[2].empty() &&
                     llvm::none_of(catalog::runtimeLibraries(), IsNamed)))
      return false;
    Spec.CudaMajor = Toolkit->Major;
    decideBy(Match[3]);
    Name = Match[1];
    return true;
  }

  std::optional<PackageSpec> named(StringRef Name) {
    if (readComponent(Name)) {
      Spec.Known = catalog::findPackage("cuda");
      return finish(Name.str());
    }
    std::string Plain = Name.str();
    if (std::optional<ByteRange> Tag = readTag(Name)) {
      StringRef After = Name.substr(Tag->End).ltrim('x');
      Plain = (Name.take_front(Tag->Begin).rtrim("-_") + After).str();
    }
    std::replace(Plain.begin(), Plain.end(), '_', '-');
    StringRef Stem = Plain.empty() ? "cuda" : StringRef(Plain);
    StringRef Whole = Stem;
    while (isWholly(Stem.rsplit('-').second, Convention::PackageVariant))
      Stem = Stem.rsplit('-').first;
    Spec.AsksForGpu |= hasWords(Whole.substr(Stem.size()), "gpu");
    // Debian and conda keep a library's headers in a package of that form, and
    // the catalog tells whose publisher has a form for GPUs.
    const catalog::Package *Base = catalog::findPackage(Stem);
    Spec.SeemsVariant = Base && Stem != Whole && !Base->NeedsGpuTag &&
                        !Spec.CudaMajor && !Stem.starts_with("lib");
    // Debian's libcudnn8 is version 8 of libcudnn.
    if (StringRef Bare = Stem.rtrim("0123456789");
        Bare != Stem && catalog::findPackage(Bare)) {
      if (!Spec.CudaMajor && Spec.Deciding.Begin == Spec.Deciding.End) {
        Spec.Versions = VersionSpecifier(Stem.substr(Bare.size()));
        decideBy(Name);
      }
      Stem = Bare;
    }
    return finish(Stem.str());
  }

  std::optional<PackageSpec> wheel(StringRef Path) {
    auto [Name, Rest] = Path.substr(Path.rfind('/') + 1).split('-');
    readVersions(Rest.split('-').first);
    readVariant(Rest);
    if (!Spec.CudaMajor && !Spec.LacksCuda)
      readDirectories(Path.take_front(Name.data() - Path.data()));
    return named(Name);
  }

  std::optional<PackageSpec> index(StringRef Line) {
    size_t Scheme = Line.find("://");
    StringRef Address = Line.substr(Line.find_last_of(" \t=", Scheme) + 1)
                            .take_until(llvm::isSpace);
    auto [Host, Path] = Address.split("://").second.split('/');
    Spec.Is = PackageSpec::Index;
    Spec.Whole = rangeOf(Address);
    readDirectories(Path);
    return Spec.CudaMajor || Spec.LacksCuda ? finish(Host.str()) : std::nullopt;
  }

  /// Nothing, unless the catalog or a tag ties it to CUDA.
  std::optional<PackageSpec> finish(std::string Stem) {
    Spec.Stem = std::move(Stem);
    if (!Spec.Known)
      Spec.Known = catalog::findPackage(Spec.Stem);
    Spec.AsksForGpu |= Spec.CudaMajor != 0;
    if (Spec.Known && Spec.Known->NeedsGpuTag && !Spec.AsksForGpu)
      return std::nullopt;
    return Spec.Known || Spec.CudaMajor ? std::optional(Spec) : std::nullopt;
  }

  std::string Text;
  PackageSpec Spec;
};
} // namespace

std::optional<PackageSpec> parsePackage(const Word &Each) {
  return SpecReader(Each).package();
}

std::optional<PackageSpec> parseIndex(const Word &Each) {
  return StringRef(Each.Text).contains("://") ? SpecReader(Each).knownIndex()
                                              : std::nullopt;
}

std::optional<PackageSpec> parseImage(const Word &Each) {
  return StringRef(Each.Text).contains(':') ? SpecReader(Each).image()
                                            : std::nullopt;
}

} // namespace cudamigrate::build
