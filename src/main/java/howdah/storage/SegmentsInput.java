package howdah.storage;

import howdah.engine.pass.Scan;
import howdah.task.Arrangement;
import howdah.task.Segments;
import howdah.task.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a stage reads of a {@link Concatenation}. */
final class SegmentsInput implements StageInput {
  private final List<StageInput> inputs = new ArrayList<>();
  private final List<Arrangement> arrangements = new ArrayList<>();
  private final long wholeBytes;

  SegmentsInput(Concatenation table, Scan scan, BiFunction<StoredTable, Scan, StageInput> inputOf) {
    for (StoredTable segment : table.segments()) {
      Arrangement arrangement = table.arrangementOf(segment);
      inputs.add(inputOf.apply(segment, arrangement.ofSegment(scan)));
      arrangements.add(arrangement);
    }
    wholeBytes =
        table.readsInPlace()
            ? inputs.stream().mapToLong(StageInput::wholeBytes).sum()
            : table.logicalBytes();
  }

  @Override
  public long bytes() {
    return inputs.stream().mapToLong(StageInput::bytes).sum();
  }

  @Override
  public long wholeBytes() {
    return wholeBytes;
  }

  @Override
  public Source divide(long splitBytes, FileSystem files, Path file) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (StageInput input : inputs) {
      sources.add(input.divide(splitBytes, files, file.suffix("-" + sources.size())));
    }
    return new Segments(sources, arrangements);
  }

  @Override
  public void checkUnchanged(FileSystem files) throws IOException {
    for (StageInput input : inputs) {
      input.checkUnchanged(files);
    }
  }
}
