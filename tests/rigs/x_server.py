"""A real X server, with xdotool for hands and its frame buffer for eyes."""
import os
import struct
import subprocess

WIDTH, HEIGHT = 800, 450


class XServer:
    def __init__(self, test, *options):
        self.folder = test.scratch()
        ours, theirs = os.pipe()
        self.process = test.spawn(
            [*self.command(), "-displayfd", str(theirs), "-noreset", "-nolisten", "tcp", *options],
            pass_fds=[theirs], stderr=subprocess.DEVNULL)
        test.addCleanup(self.stop)
        os.close(theirs)
        with open(ours) as pipe:
            self.env = {"DISPLAY": f":{int(pipe.readline())}"}

    def command(self):
        return ["Xvfb", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", self.folder]

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def do(self, commands):
        subprocess.run(["xdotool", *commands.split()], env={**os.environ, **self.env}, check=True,
                       stdout=subprocess.DEVNULL, timeout=60)

    def picture(self):
        return (self.folder / "Xvfb_screen0").read_bytes()[-WIDTH * HEIGHT * 4:]

    def find(self, red, green, blue):
        """The top left pixel of that colour as (x, y), or None."""
        offset = self.picture().find(struct.pack("BBB", blue, green, red))
        return None if offset < 0 else (offset // 4 % WIDTH, offset // 4 // WIDTH)
