#include "checks/catalog/Drivers.h"
#include "checks/catalog/LibraryBuilds.h"
#include "checks/catalog/Measured.h"
#include "tool/compat/Output.h"
#include "tool/compat/Pairings.h"
#include "tool/compat/PyTorchChoice.h"
#include "tool/report/Characters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

namespace cudamigrate::compat {

namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

constexpr int SchemaVersion = 1;

// What is absent or not known is null.
Value string(StringRef Text) {
  return Text.empty() ? Value(nullptr) : Value(report::validUtf8(Text));
}

Value version(std::optional<Release> Version) {
  return string(Version ? Version->str() : "");
}

Value branch(std::optional<unsigned> Branch) {
  return string(Branch ? std::to_string(*Branch) : "");
}

template <typename Range, typename Function>
Array each(const Range &Items, Function Convert) {
  Array Values;
  for (const auto &Item : Items)
    Values.push_back(Convert(Item));
  return Values;
}

StringRef outcomeName(Execution Result) {
  switch (Result) {
  case Execution::NoGpuCode:
    return "no-gpu-code";
  case Execution::Native:
    return "native";
  case Execution::Jit:
    return "jit";
  case Execution::FailsInPart:
    return "fails-in-part";
  case Execution::Fails:
    break;
  }
  return "fails";
}

Object generation(const catalog::GpuGeneration &Generation) {
  ToolkitRange Range = toolkitRange(Generation);
  return Object{{"capability", catalog::capabilityText(Generation.Capability)},
                {"family", Generation.Family},
                {"embedded", Generation.Embedded},
                {"oldest_toolkit", version(Range.Oldest)},
                {"newest_toolkit", version(Range.Newest.value_or(std::max(
                                       catalog::newestWholeRelease(),
                                       Range.Oldest.value_or(Release{}))))},
                {"dropped", Range.Newest.has_value()},
                {"first_driver", branch(firstDriver(Generation))},
                {"last_driver", branch(Generation.LastDriver)},
                {"sources", each(Generation.Sources, string)}};
}

Object gpu(const Gpu &Device) {
  Object Fields = generation(*Device.Generation);
  Fields["name"] = string(Device.Name);
  Fields["driver"] = string(Device.OwnDriver ? Device.OwnDriver->str() : "");
  Fields["name_source"] = string(Device.Source);
  return Fields;
}

Object product(const catalog::GpuProduct &Product) {
  return Object{{"name", Product.Name},
                {"capability", catalog::capabilityText(Product.Capability)},
                {"source", Product.Source}};
}

Object pyTorch(const catalog::PyTorchBuild &Build) {
  Value Capabilities = nullptr;
  if (!Build.Capabilities.empty())
    Capabilities = each(Build.Capabilities, catalog::capabilityText);
  return Object{{"version", version(Build.Version)},
                {"wheel", wheelTag(Build)},
                {"capabilities", std::move(Capabilities)},
                {"pip", pipCommand(Build)},
                {"source", Build.Source}};
}

Object lists(const ArchitectureLists &Lists) {
  return Object{
      {"nvcc", Lists.Nvcc}, {"cmake", Lists.CMake}, {"torch", Lists.Torch}};
}

Object partialBuild(const PartialBuild &Build) {
  return Object{{"gpus", each(Build.Gpus, string)},
                {"toolkit", version(Build.Toolkit)},
                {"architectures", lists(Build.Architectures)},
                {"pytorch", Build.PyTorch ? Value(pyTorch(*Build.PyTorch))
                                          : Value(nullptr)}};
}

Object sources(const std::set<StringRef> &Keys) {
  Object Documents;
  for (StringRef Key : Keys)
    Documents[Key] = catalog::sourceText(Key);
  return Documents;
}

Object machine(const Machine &Host, bool Fits) {
  return Object{
      {"fits", Fits},
      {"gpus", each(Host.Gpus, gpu)},
      {"driver", string(Host.Installed ? Host.Installed->str() : "")}};
}

Object contents(const Contents &Summary) {
  return Object{{"machine_code", each(Summary.MachineCode, string)},
                {"ptx", each(Summary.Ptx, string)},
                {"relocatable_ptx", each(Summary.RelinkablePtx, string)},
                {"lto", each(Summary.Lto, string)},
                {"without_kernels", each(Summary.EmptyTargets, string)},
                {"ptx_isa", version(Summary.PtxIsa)},
                {"toolkit", version(Summary.Toolkit)},
                {"libraries", each(Summary.Libraries, string)},
                {"modules", Summary.Modules},
                {"images", Summary.Images},
                {"compressed_images", Summary.CompressedImages}};
}

Object verdict(const Gpu *Device, const Fit &Answer) {
  return Object{
      {"gpu", string(Device ? Device->Name : "")},
      {"capability",
       string(Device ? catalog::capabilityText(Device->capability()) : "")},
      {"verdict", outcomeName(Answer.Result)},
      {"reason", string(Answer.Reason)},
      {"remedy", string(Answer.Remedy)}};
}

Object audit(const Machine &Host, const FileAudit &File) {
  if (!File.Unreadable.empty())
    return Object{{"file", string(File.Path)},
                  {"error", string(File.Unreadable)}};

  Array Members;
  for (const Binary &Part : File.Found.Binaries)
    if (!Part.Member.empty()) {
      Object Member = contents(summarize(Part));
      Member["name"] = string(Part.Member);
      Members.push_back(std::move(Member));
    }
  Array Verdicts;
  for (auto [Device, Answer] : llvm::zip(Host.Gpus, File.Fits))
    Verdicts.push_back(verdict(&Device, Answer));
  if (File.DriverFit)
    Verdicts.push_back(verdict(nullptr, *File.DriverFit));

  Contents Summary = summarize(File.Found.Binaries);
  std::optional<Release> Toolkit = requiredToolkit(Summary);
  Object Fields = contents(Summary);
  Fields["file"] = string(File.Path);
  Fields["kind"] = File.Found.Kind;
  Fields["minimum_driver"] =
      string(Toolkit ? catalog::minimumDriver(*Toolkit, Host.System) : "");
  Fields["members"] = std::move(Members);
  Fields["verdicts"] = std::move(Verdicts);
  Fields["notes"] = each(notesOn(Summary, Host), string);
  return Fields;
}

class JsonOutput : public Output {
public:
  explicit JsonOutput(llvm::raw_ostream &Out) : Out(Out) {}

  void tables(OperatingSystem System) override {
    bool IsLinux = System == OperatingSystem::Linux;
    auto Toolkit = [&](const catalog::DriverRelease &Entry) {
      return Object{
          {"toolkit", version(Entry.Toolkit)},
          {"name", Entry.Name},
          {"minimum_driver",
           string(catalog::minimumDriver(Entry.Toolkit, System))},
          {"matching_driver", string(IsLinux ? Entry.Linux : Entry.Windows)},
          {"bundled", IsLinux ? Entry.BundledOnLinux : Entry.BundledOnWindows},
          {"source", Entry.Source}};
    };
    write(System,
          Object{{"generations", each(catalog::gpuGenerations(), generation)},
                 {"products", each(catalog::gpuProducts(), product)},
                 {"toolkits", each(catalog::driverReleases(), Toolkit)},
                 {"pytorch", each(catalog::pyTorchBuilds(), pyTorch)},
                 {"sources", sources(sourcesOfTables())}});
  }

  void fleet(const Machine &Fleet, const FleetPlan &Plan) override {
    Object Fields = machine(Fleet, Plan.Problems.empty());
    Fields["serving_toolkits"] = each(Plan.Serving, version);
    Fields["newest_toolkit"] =
        Plan.Serving.empty() ? Value(nullptr) : version(Plan.Serving.front());
    Fields["toolkit"] = version(Plan.Toolkit);
    Fields["minimum_driver"] = string(
        Plan.Toolkit ? catalog::minimumDriver(*Plan.Toolkit, Fleet.System)
                     : "");
    Fields["matching_driver"] = string(
        Plan.Toolkit ? catalog::matchingDriver(*Plan.Toolkit, Fleet.System)
                     : "");
    Fields["architectures"] =
        Plan.Architectures ? Value(lists(*Plan.Architectures)) : Value(nullptr);
    Fields["builds"] = each(Plan.Builds, partialBuild);
    Fields["pytorch"] =
        Plan.PyTorch ? Value(pyTorch(*Plan.PyTorch)) : Value(nullptr);
    Fields["problems"] = each(Plan.Problems, string);
    Fields["notes"] = each(Plan.Notes, string);
    Fields["sources"] = sources(sourcesOf(Fleet, Plan));
    write(Fleet.System, std::move(Fields));
  }

  void audits(const Machine &Host, ArrayRef<FileAudit> Files) override {
    Object Fields = machine(Host, allFit(Files));
    Fields["files"] =
        each(Files, [&](const FileAudit &File) { return audit(Host, File); });
    write(Host.System, std::move(Fields));
  }

private:
  void write(OperatingSystem System, Object Fields) {
    Fields["schema_version"] = SchemaVersion;
    Fields["os"] = System == OperatingSystem::Linux ? "linux" : "windows";
    llvm::json::OStream(Out, /*IndentSize=*/2).value(std::move(Fields));
    Out << "\n";
  }

  llvm::raw_ostream &Out;
};

} // namespace

std::unique_ptr<Output> jsonOutput(llvm::raw_ostream &Out) {
  return std::make_unique<JsonOutput>(Out);
}

} // namespace cudamigrate::compat
