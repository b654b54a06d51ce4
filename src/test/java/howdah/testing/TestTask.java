package howdah.testing;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Count;
import howdah.engine.pass.Task;
import java.io.File;
import java.io.IOException;

/** A task that counts nothing and joins nothing. It has no pool, so what it stores goes to disk. */
public final class TestTask implements Task {
  private final long memory;
  public long onDisk;
  public long mostOnDisk;

  public TestTask(long memory) {
    this.memory = memory;
  }

  @Override
  public long memory() {
    return memory;
  }

  @Override
  public int rowLimit() {
    return 1 << 20;
  }

  @Override
  public boolean borrow(long bytes) {
    return false;
  }

  @Override
  public void giveBack(long bytes) {}

  @Override
  public File newFile() throws IOException {
    return File.createTempFile("spill", "");
  }

  @Override
  public void spilled(long bytes) {
    onDisk += bytes;
    mostOnDisk = Math.max(mostOnDisk, onDisk);
  }

  @Override
  public void showLife() {}

  @Override
  public void suspect(String cause, long weight) {}

  @Override
  public void count(Count count, long amount) {}

  @Override
  public HeldTable held(String name) {
    throw new AssertionError("There is no join");
  }
}
