"""One `balcao` server process, which keeps its port from one start to the next."""

import socket
import subprocess
import sys
import threading

import psutil

START_SECONDS = 300
STOP_SECONDS = 60


class Server:
    def __init__(self, command, environment):
        self.command = command
        self.log = []
        self._environment = environment
        webhook = "BALCAO_TELEGRAM_WEBHOOK" in environment
        on_telegram = "Receiving by webhook" if webhook else "Polling as"
        self._ready_line = on_telegram if command == "telegram" else "Listening on"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.process = None

    def start(self):
        arguments = [sys.executable, "-m", "balcao", self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            arguments, env=self._environment, stderr=subprocess.PIPE, text=True
        )
        self._settled = threading.Event()
        self._is_ready = False
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

    def wait_until_ready(self):
        self._settled.wait(START_SECONDS)
        if not self._is_ready:
            raise RuntimeError(f"balcao {self.command} did not start:\n{''.join(self.log[-30:])}")

    def stop(self, signal):
        """Send a signal and return the exit status."""
        self.process.send_signal(signal)
        return self.wait()

    def wait(self):
        status = self.process.wait(STOP_SECONDS)
        self._reader.join()
        return status

    @property
    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def _read_log(self):
        with self.process.stderr as lines:
            for line in lines:
                self.log.append(line)
                if line.startswith(self._ready_line):
                    self._is_ready = True
                    self._settled.set()
        self._settled.set()
