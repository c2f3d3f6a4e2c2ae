#include "checks/catalog/Drivers.h"
#include "checks/catalog/LibraryBuilds.h"
#include "checks/catalog/Measured.h"
#include "tool/compat/Format.h"
#include "tool/compat/Output.h"
#include "tool/compat/Pairings.h"
#include "tool/compat/PyTorchChoice.h"
#include "tool/report/Characters.h"
#include "tool/report/Counts.h"
#include "tool/report/Report.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::compat {

namespace {

using catalog::GpuGeneration;
using report::printable;
using Rows = std::vector<std::vector<std::string>>;

std::string orNotKnown(StringRef Text) {
  return Text.empty() ? "not known" : Text.str();
}

StringRef systemName(OperatingSystem System) {
  return System == OperatingSystem::Linux ? "Linux" : "Windows";
}

StringRef outcomeText(Execution Result) {
  switch (Result) {
  case Execution::NoGpuCode:
    return "nothing to judge";
  case Execution::Native:
    return "runs natively";
  case Execution::Jit:
    return "runs after the driver compiles its PTX";
  case Execution::FailsInPart:
    return "fails in part";
  case Execution::Fails:
    break;
  }
  return "fails";
}

const std::vector<std::string> &gpuHeadings() {
  static const std::vector<std::string> Headings = {
      "GPU",         "Capability",  "Family", "Oldest CUDA",
      "Newest CUDA", "Last driver", "Source"};
  return Headings;
}

std::vector<std::string> gpuRow(StringRef Name, const GpuGeneration &Generation,
                                StringRef NameSource) {
  ToolkitRange Range = toolkitRange(Generation);
  std::string LastDriver = Generation.Embedded ? "JetPack's" : "current";
  if (Generation.LastDriver)
    LastDriver = std::to_string(*Generation.LastDriver);
  std::vector<StringRef> Sources = Generation.Sources;
  if (!NameSource.empty() && !llvm::is_contained(Sources, NameSource))
    Sources.insert(Sources.begin(), NameSource);
  return {orNotKnown(Name),
          catalog::capabilityText(Generation.Capability),
          Generation.Family.str(),
          orNotKnown(Range.Oldest ? Range.Oldest->str() : ""),
          Range.Newest ? Range.Newest->str()
                       : text("{0}.x", catalog::newestWholeRelease().Major),
          LastDriver,
          llvm::join(Sources, ", ")};
}

std::string targetList(ArrayRef<std::string> Names, const Contents &Summary) {
  std::vector<std::string> Items;
  for (const std::string &Name : Names)
    Items.push_back(llvm::is_contained(Summary.EmptyTargets, Name)
                        ? Name + " (no kernels)"
                        : Name);
  return Items.empty() ? "none" : llvm::join(Items, ", ");
}

class TextOutput : public Output {
public:
  explicit TextOutput(llvm::raw_ostream &Out) : Out(Out) {}

  void tables(OperatingSystem System) override {
    Rows Gpus = {gpuHeadings()};
    for (const GpuGeneration &Generation : catalog::gpuGenerations())
      Gpus.push_back(
          gpuRow(llvm::join(Generation.WellKnown, ", "), Generation, ""));
    table(Gpus);
    Out << text("Architectures are measured up to CUDA {0}.\n\n",
                catalog::newestWholeRelease());
    driverTable(System);
    Out << "\n";
    pyTorchTable();
    sources(sourcesOfTables());
  }

  void fleet(const Machine &Fleet, const FleetPlan &Plan) override {
    Rows Gpus = {gpuHeadings()};
    for (const Gpu &Device : Fleet.Gpus)
      Gpus.push_back(gpuRow(Device.label(), *Device.Generation, Device.Source));
    if (!Fleet.Gpus.empty()) {
      table(Gpus);
      Out << "\n";
    }
    table(planRows(Fleet, Plan));
    for (auto [Index, Build] : llvm::enumerate(Plan.Builds)) {
      Out << text("\nBuild {0} of {1}: CUDA {2}, for {3}\n", Index + 1,
                  Plan.Builds.size(), Build.Toolkit,
                  printable(llvm::join(Build.Gpus, ", ")));
      table(buildRows(Build.Architectures, Build.PyTorch), "  ");
    }
    if (!Plan.Problems.empty() || !Plan.Notes.empty())
      Out << "\n";
    sentences("error: ", Plan.Problems);
    sentences("note: ", Plan.Notes);
    sources(sourcesOf(Fleet, Plan));
  }

  void audits(const Machine &Host, ArrayRef<FileAudit> Files) override {
    llvm::ListSeparator Gap("\n");
    for (const FileAudit &File : Files)
      if (File.Unreadable.empty()) {
        Out << Gap;
        audit(Host, File);
      }
  }

private:
  void table(const Rows &Cells, StringRef Indent = "") {
    std::vector<unsigned> Widths(Cells.front().size());
    for (const auto &Row : Cells)
      for (auto [Width, Cell] : llvm::zip(Widths, Row))
        Width = std::max(Width, report::displayWidth(printable(Cell)));
    for (const auto &Row : Cells) {
      std::string Line = Indent.str();
      for (auto [Width, Cell] : llvm::zip(Widths, Row)) {
        std::string Shown = printable(Cell);
        Line.append(Shown).append(Width + 2 - report::displayWidth(Shown), ' ');
      }
      Out << StringRef(Line).rtrim() << "\n";
    }
  }

  void sentences(StringRef Prefix, ArrayRef<std::string> Sentences) {
    for (const std::string &Sentence : Sentences)
      Out << Prefix << printable(Sentence) << "\n";
  }

  void sources(const std::set<StringRef> &Keys) {
    Out << "\nSources\n";
    Rows Cells;
    for (StringRef Key : Keys)
      Cells.push_back({Key.str(), catalog::sourceText(Key).str()});
    table(Cells, "  ");
  }

  void driverTable(OperatingSystem System) {
    bool IsLinux = System == OperatingSystem::Linux;
    Rows Cells = {{"CUDA", text("Minimum {0} driver", systemName(System)),
                   "Its own driver", "Bundled", "Source"}};
    for (const catalog::DriverRelease &Entry : catalog::driverReleases()) {
      bool Bundled = IsLinux ? Entry.BundledOnLinux : Entry.BundledOnWindows;
      Cells.push_back(
          {Entry.Name.str(),
           orNotKnown(catalog::minimumDriver(Entry.Toolkit, System)),
           orNotKnown(IsLinux ? Entry.Linux : Entry.Windows),
           Bundled ? "yes" : "no", Entry.Source.str()});
    }
    table(Cells);
  }

  void pyTorchTable() {
    Rows Cells = {{"PyTorch", "Wheel", "Linux x86-64 architectures", "Source"}};
    for (const catalog::PyTorchBuild &Build : catalog::pyTorchBuilds())
      Cells.push_back(
          {Build.Version.str(), wheelTag(Build),
           orNotKnown(llvm::join(
               llvm::map_range(Build.Capabilities, catalog::capabilityText),
               " ")),
           Build.Source.str()});
    table(Cells);
  }

  static Rows planRows(const Machine &Fleet, const FleetPlan &Plan) {
    Rows Cells;
    if (Fleet.Installed)
      Cells.push_back({"Installed driver", Fleet.Installed->str()});
    std::string Newest = "none";
    if (!Plan.Serving.empty())
      Newest = text("CUDA {0} (the oldest {1} {2})", Plan.Serving.front(),
                    Plan.Serving.back() == listedToolkits().back() ? "listed is"
                                                                   : "is",
                    Plan.Serving.back());
    Cells.push_back({"Newest toolkit for all", Newest});
    if (Plan.Toolkit) {
      Release Toolkit = *Plan.Toolkit;
      Cells.push_back(
          {text("Minimum driver for {0}", Toolkit),
           text("{0} ({1})",
                orNotKnown(catalog::minimumDriver(Toolkit, Fleet.System)),
                systemName(Fleet.System))});
      Cells.push_back(
          {text("Driver that goes with {0}", Toolkit),
           orNotKnown(catalog::matchingDriver(Toolkit, Fleet.System))});
    }
    if (Plan.Builds.empty())
      llvm::append_range(Cells, buildRows(Plan.Architectures, Plan.PyTorch));
    return Cells;
  }

  static Rows buildRows(const std::optional<ArchitectureLists> &Lists,
                        const catalog::PyTorchBuild *PyTorch) {
    Rows Cells;
    if (Lists) {
      Cells.push_back({"nvcc", Lists->Nvcc});
      Cells.push_back(
          {"CMake", text("-DCMAKE_CUDA_ARCHITECTURES=\"{0}\"", Lists->CMake)});
      Cells.push_back({"PyTorch extensions",
                       text("TORCH_CUDA_ARCH_LIST=\"{0}\"", Lists->Torch)});
    }
    if (PyTorch) {
      Cells.push_back(
          {"Newest PyTorch", text("{0} {1} (Linux x86-64)", PyTorch->Version,
                                  wheelTag(*PyTorch))});
      Cells.push_back({"", pipCommand(*PyTorch)});
    } else {
      Cells.push_back({"Newest PyTorch", "no known build covers these GPUs"});
    }
    return Cells;
  }

  static Rows contentRows(const Contents &Summary, OperatingSystem System) {
    Rows Cells = {{"Machine code", targetList(Summary.MachineCode, Summary)},
                  {"PTX", targetList(Summary.Ptx, Summary)}};
    if (Summary.PtxIsa)
      Cells.back().back() += text(" (ISA {0}, for {1})", *Summary.PtxIsa,
                                  driverForPtx(*Summary.PtxIsa));
    if (!Summary.RelinkablePtx.empty())
      Cells.push_back(
          {"Relocatable PTX", llvm::join(Summary.RelinkablePtx, ", ")});
    if (!Summary.Lto.empty())
      Cells.push_back({"Link-time code", targetList(Summary.Lto, Summary)});
    if (Summary.Modules != 0)
      Cells.push_back(
          {"Modules", text("{0}, with {1}, {2} compressed", Summary.Modules,
                           report::counted(Summary.Images, "image"),
                           Summary.CompressedImages)});
    Cells.push_back(
        {"CUDA libraries", Summary.Libraries.empty()
                               ? "none"
                               : llvm::join(Summary.Libraries, ", ")});
    if (Summary.Toolkit)
      Cells.push_back(
          {"Built with",
           text(Summary.MachineCode.empty() ? "CUDA {0} or later" : "CUDA {0}",
                *Summary.Toolkit)});
    if (std::optional<Release> Toolkit = requiredToolkit(Summary))
      Cells.push_back({"Minimum driver",
                       orNotKnown(catalog::minimumDriver(*Toolkit, System))});
    return Cells;
  }

  /// Members are listed only where they differ in what they hold.
  void members(ArrayRef<Binary> Binaries) {
    Rows Cells;
    for (const Binary &Part : Binaries) {
      Contents Summary = summarize(Part);
      std::vector<std::string> Targets = Summary.MachineCode;
      llvm::append_range(Targets, Summary.Ptx);
      llvm::append_range(Targets, Summary.Lto);
      if (!Targets.empty())
        Cells.push_back({Part.Member, targetList(Targets, Summary)});
    }
    if (llvm::any_of(Cells, [&](const auto &Row) {
          return Row.back() != Cells.front().back();
        })) {
      Out << "  Members\n";
      table(Cells, "    ");
    }
  }

  void verdict(StringRef Subject, const Fit &Answer) {
    Out << "  " << printable(Subject) << ": " << outcomeText(Answer.Result)
        << "\n    reason: " << printable(Answer.Reason) << "\n";
    if (!Answer.Remedy.empty())
      Out << "    remedy: " << Answer.Remedy << "\n";
  }

  void audit(const Machine &Host, const FileAudit &File) {
    Contents Summary = summarize(File.Found.Binaries);
    Out << printable(File.Path) << ": " << File.Found.Kind << "\n";
    table(contentRows(Summary, Host.System), "  ");
    members(File.Found.Binaries);
    for (auto [Device, Answer] : llvm::zip(Host.Gpus, File.Fits))
      verdict(text("{0} ({1}){2}", Device.Name,
                   catalog::capabilityText(Device.capability()),
                   Host.Installed ? ", driver " + Host.Installed->str() : ""),
              Answer);
    if (File.DriverFit)
      verdict("Any GPU", *File.DriverFit);
    sentences("  note: ", notesOn(Summary, Host));
  }

  llvm::raw_ostream &Out;
};

} // namespace

std::unique_ptr<Output> textOutput(llvm::raw_ostream &Out) {
  return std::make_unique<TextOutput>(Out);
}

} // namespace cudamigrate::compat
