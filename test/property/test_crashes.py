"""A crash says where it happened, and a lack of resources is status 2."""

import os
import resource
import signal
import subprocess
from pathlib import Path

from projects import BINARY, ProjectTest

MIB = 1 << 20
OLD_CALL = b"void f() { cudaThreadSynchronize(); }\n"


def run(root, *arguments, limits=(), **variables):
    def restrict():
        for kind, most in [(resource.RLIMIT_CORE, 0), *limits]:
            resource.setrlimit(kind, (most, most))

    # Looking up the names in a trace takes seconds.
    environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1", **variables}
    return subprocess.run([BINARY, *arguments], cwd=root, env=environment, preexec_fn=restrict,
                          capture_output=True, text=True, check=False)


class CrashTest(ProjectTest):
    def test_a_trace_is_plain_text(self):
        with subprocess.Popen([BINARY, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, cwd=self.write({}),
                              env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}) as server:
            # An answer shows that the handlers are in place.
            server.stdin.write(b"Content-Length: 1\r\n\r\n{")
            server.stdin.flush()
            server.stdout.readline()
            server.send_signal(signal.SIGSEGV)
            self.assertRegex(server.stderr.read().decode("ascii"),
                             r"(?s)error: crashed: .*stack trace:\n(.*0x[0-9a-f]{6}){3}")
        self.assertEqual(server.returncode, -signal.SIGSEGV)

    def test_a_crash_names_the_file_and_prints_a_trace(self):
        if b"statically linked" in subprocess.check_output(["file", "-L", BINARY]):
            self.skipTest("a static program preloads nothing; `./dev sanitize` runs this")
        library = self.write({}) / "faults.so"
        subprocess.run(["clang-19", "-shared", "-fPIC", "-o", library,
                        Path(__file__).with_name("faults.c")], check=True)
        # The main thread takes its share of the sources, but leaves the build to the others.
        for suffix, text, readers in ((".cu", OLD_CALL, "main|pool"), (".mk", b"all:\n", "pool")):
            name = "a" + suffix
            root = self.write({name: text, "b" + suffix: text})
            for jobs, thread in (("-j1", "main"), ("-j2", readers)):
                for fault, number in (("segv", signal.SIGSEGV), ("overflow", signal.SIGSEGV),
                                      ("abort", signal.SIGABRT)):
                    with self.subTest(file=name, thread=thread, fault=fault):
                        done = run(root, jobs, limits=[(resource.RLIMIT_STACK, 8 * MIB)],
                                   LD_PRELOAD=library, FAULT=fault, FAULT_FILE=name)
                        self.assertEqual(done.returncode, -number)
                        self.assertRegex(done.stdout[:4], thread)
                        self.assertIn(f"error: crashed: {signal.strsignal(number)}\n"
                                      f"  while reading '{root.resolve() / name}'\n", done.stderr)
                        self.assertRegex(done.stderr, r"\n\d+ +faults\.so ")


class ResourceTest(ProjectTest):
    def setUp(self):
        if run(".", "--version", limits=[(resource.RLIMIT_AS, 1024 * MIB)]).returncode != 0:
            self.skipTest("a sanitizer reserves terabytes of addresses")

    def test_out_of_memory(self):
        root = self.write({"big.cu": OLD_CALL + b";" * (24 * MIB)})
        enough_to_start = next(
            size for size in range(32 * MIB, 1024 * MIB, 8 * MIB)
            if run(root, "--version", limits=[(resource.RLIMIT_AS, size)]).returncode == 0)
        for jobs in ("-j1", "-j2"):
            for spare in (0, 16, 32, 64):
                with self.subTest(jobs=jobs, spare=spare):
                    done = run(root, jobs, limits=[
                        (resource.RLIMIT_AS, enough_to_start + spare * MIB)])
                    self.assertEqual(done.returncode, 2, done.stderr)
                    self.assertRegex(done.stderr, "^cuda-migrate: error: .*out of memory")

    def test_a_thread_cannot_start(self):
        root = self.write({"a.cu": OLD_CALL})
        # Each new thread asks for a stack of the size of this limit.
        limits = [(resource.RLIMIT_STACK, 2048 * MIB), (resource.RLIMIT_AS, 1024 * MIB)]
        done = run(root, "-j2", limits=limits)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn("error: cannot start a thread", done.stderr)
        self.assertEqual(run(root, "-j1", limits=limits).returncode, 1)
