package howdah.testing;

import howdah.engine.pass.Count;
import howdah.engine.pass.Task;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.value.Bytes;

/** A task that counts nothing and joins nothing. A test gives it its scratch space. */
public abstract class IdleTask implements Task {
  @Override
  public void count(Count count) {}

  @Override
  public void showLife() {}

  @Override
  public Bytes checkLength(Bytes row) {
    return row;
  }

  @Override
  public RowIndex index(String name) {
    throw new AssertionError("There is no join");
  }
}
