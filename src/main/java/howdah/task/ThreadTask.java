package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.pass.Task;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.value.Bytes;
import java.io.File;
import java.io.IOException;

/** The counts and the scratch space of one thread. Closing it reports the counts. */
@SuppressWarnings("EnumOrdinal") // Counting is on the path of every row.
public final class ThreadTask implements Task, AutoCloseable {
  private static final int SIGN_OF_LIFE_EVERY = 1 << 14;

  private final Workspace workspace;
  private final long[] counts = new long[Count.values().length];
  private final long memory;
  private long calls;

  public ThreadTask(Workspace workspace) {
    this(workspace, 1);
  }

  /** For one of {@code threads} threads that run at once and divide the memory evenly. */
  ThreadTask(Workspace workspace, int threads) {
    this.workspace = workspace;
    memory = workspace.assignment.limits().memory / threads;
  }

  @Override
  public void count(Count count) {
    counts[count.ordinal()]++;
    showLife();
  }

  @Override
  public void showLife() {
    if (++calls % SIGN_OF_LIFE_EVERY == 0) {
      workspace.advance(0);
    }
  }

  @Override
  public Bytes checkLength(Bytes row) throws IOException {
    return workspace.checkLength(row);
  }

  @Override
  public RowIndex index(String name) {
    return workspace.index(name);
  }

  @Override
  public long memory() {
    return memory;
  }

  @Override
  public File newFile() throws IOException {
    workspace.advance(0);
    return workspace.host.newFile();
  }

  @Override
  public void spilled(long bytes) {
    workspace.spilled(bytes);
  }

  @Override
  public void close() {
    // Users find this counter in every job, whether or not it has a second input.
    workspace.count(Count.GROUP, Count.read(1), 0);
    for (Count count : Count.values()) {
      workspace.count(Count.GROUP, count.name(), counts[count.ordinal()]);
    }
  }
}
