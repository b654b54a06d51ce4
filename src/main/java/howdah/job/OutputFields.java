package howdah.job;

import howdah.error.HowdahException;
import howdah.format.parquet.ParquetType;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.publish.OutputRequest;
import howdah.warehouse.HiveName;
import java.util.List;

/** The fields of a request's {@code output}. */
final class OutputFields {
  private static final Field<String> PATH =
      Field.exactText(
          "path", "A folder within those that you may write. Give this, table or hive.");
  private static final Field<String> HIVE =
      Field.text(
          "hive",
          "An external Parquet table of the metastore, as database.table. With path, it is made there if there is none.");
  private static final Field<String> TABLE =
      Field.text(
          "table",
          "One of your tables, or the name for a new one. The result becomes its next version.");
  private static final Field<OutputRequest.Format> FORMAT =
      Field.choice(
          "format",
          OutputRequest.Format.class,
          "The format of a folder's part files. It is parquet by default.");
  private static final Field<List<String>> COLUMNS =
      Field.texts(
          "columns",
          "Types in Parquet, each as name:type, such as total:decimal(18,2). The types are "
              + ParquetType.LISTED
              + ".");
  private static final Field<List<String>> PARTITION_BY =
      Field.texts(
          "partitionBy",
          "Columns whose values each get a folder in the path, such as dt=2024-01-31.");
  private static final Field<OutputRequest.Mode> MODE =
      Field.choice(
          "mode",
          OutputRequest.Mode.class,
          "replace takes the place of the folder, or of the partitions that the result has. By default they must not exist. append adds to a table's rows, which by default are replaced.");

  static final Field<OutputRequest> OUTPUT =
      Field.object(
          "output",
          "Also put the result into a folder in HDFS, into a table, or into a table of the metastore.",
          List.of(PATH, TABLE, HIVE, FORMAT, COLUMNS, PARTITION_BY, MODE),
          OutputFields::read);

  private OutputFields() {}

  private static OutputRequest read(Fields fields) {
    String path = fields.find(PATH).orElse(null);
    String table = fields.find(TABLE).orElse(null);
    OutputRequest.Mode mode = fields.find(MODE).orElse(null);
    String hive =
        fields
            .find(HIVE)
            .map(name -> HiveName.parse(fields.path(HIVE), name).toString())
            .orElse(null);
    if ((path == null && hive == null) == (table == null)) {
      throw HowdahException.invalid(
          fields.path(PATH),
          "give either a path or a table. hive can go with a path, or in its place.");
    } else if (hive != null && fields.find(FORMAT).orElse(null) == OutputRequest.Format.CSV) {
      throw HowdahException.invalid(
          fields.path(FORMAT), "a table of the metastore is written as Parquet.");
    } else if (table == null && mode == OutputRequest.Mode.APPEND) {
      throw HowdahException.invalid(
          fields.path(MODE),
          "only a table can be appended to. To add partitions to a folder, give partitionBy and no mode.");
    }
    for (Field<?> ofAFolder : List.of(FORMAT, COLUMNS, PARTITION_BY)) {
      if (table != null && fields.find(ofAFolder).isPresent()) {
        throw HowdahException.invalid(
            fields.path(ofAFolder), "it applies to a path, and not to a table.");
      }
    }
    return new OutputRequest(
        path,
        table,
        hive,
        hive == null ? null : Boolean.valueOf(path != null),
        table == null ? fields.find(FORMAT).orElse(OutputRequest.Format.PARQUET) : null,
        fields.find(COLUMNS).orElse(List.of()),
        fields.find(PARTITION_BY).orElse(List.of()),
        mode);
  }
}
