"""Gives check_docs.py a page with one fault of each kind."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PAGE = """# A `page`

[Sound](#a-page), and
[not](#another) FAULT
[either](nowhere.md) FAULT

<!-- given: extern int known; -->
```cpp
#include <cstdio>
std::printf("%d", known);
```

- In a list:

  ```cpp
  #include <cstdio>
  std::printf("%d", known); // FAULT
  ```

```c++ FAULT
int hidden;
```

    int indented; // FAULT

<!-- quotes: LICENSE -->
```cpp
MIT License
// ...
```

<!-- quotes: LICENSE -->
```cpp
FAULT
```
"""

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder) / "page.md"
    page.write_text(PAGE.replace("MIT License", Path("LICENSE").read_text().splitlines()[0]))
    run = subprocess.run(
        [sys.executable, ".ci/check_docs.py", page], capture_output=True, text=True
    )
found = {int(line) for line in re.findall(r"page\.md:(\d+):(?!\d+: note)", run.stderr)}
planted = {number for number, line in enumerate(PAGE.splitlines(), 1) if "FAULT" in line}
assert run.returncode == 1 and found == planted, run.stderr
