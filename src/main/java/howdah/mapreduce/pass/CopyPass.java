package howdah.mapreduce.pass;

import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowSink;

/** Writes its input's rows as they are. The work is in reading them, or in writing them. */
public final class CopyPass extends MapOnlyPass {
  private static final long serialVersionUID = 1;

  @Override
  protected MapStep map(RowSink out) {
    Bytes copy = new Bytes();
    return row -> out.write(copy.clear().append(row.bytes(), row.start(), row.end()));
  }
}
