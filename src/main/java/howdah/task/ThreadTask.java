package howdah.task;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Count;
import howdah.engine.pass.Task;
import java.io.File;
import java.io.IOException;

/** The counts and the scratch space of one thread. Closing it reports the counts. */
@SuppressWarnings("EnumOrdinal")
public final class ThreadTask implements Task, AutoCloseable {

  private final Workspace workspace;
  private final long[] counts = new long[Count.values().length];
  private final long memory;

  public ThreadTask(Workspace workspace) {
    this(workspace, 1);
  }

  /** For one of {@code threads} threads that run at once and divide the memory evenly. */
  ThreadTask(Workspace workspace, int threads) {
    this.workspace = workspace;
    memory = workspace.assignment.limits().memory / threads;
  }

  @Override
  public void count(Count count, long amount) {
    counts[count.ordinal()] += amount;
    showLife();
  }

  @Override
  public void showLife() {
    workspace.advance(0);
  }

  @Override
  public void suspect(String cause, long weight) {
    workspace.suspect(cause, weight);
  }

  @Override
  public int rowLimit() {
    return workspace.assignment.limits().rowBytes;
  }

  @Override
  public boolean borrow(long bytes) {
    return workspace.borrow(bytes);
  }

  @Override
  public void giveBack(long bytes) {
    workspace.giveBack(bytes);
  }

  @Override
  public HeldTable held(String name) {
    return workspace.held(name);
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
