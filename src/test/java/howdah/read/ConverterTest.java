package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import howdah.error.HowdahException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConverterTest {
  private static Arguments reads(
      String what, String file, String schema, String table, String... options) {
    return arguments(what, file, schema, table, options);
  }

  static Stream<Arguments> readable() {
    return Stream.of(
        reads(
            "a decimal comma", "k;v\na;68,83\nb;1.234\n", "k:string v:decimal", "a|68.83 / b|1234"),
        reads("one column settling another", "a;b\n1,5;1.234\n", "a:decimal b:integer", "1.5|1234"),
        reads(
            "columns that disagree",
            "a;b;c\n1,5;2.5;1.234\n",
            "a:decimal b:decimal c:string?",
            "1.5|2.5|1.234"),
        reads(
            "a point in a comma-separated file",
            "k,v\na,1.234\nb,\"1,234\"\n",
            "k:string v:decimal",
            "a|1.234 / b|1234"),
        reads("one column that nothing settles", "v\n1.234\n", "v:string?", "1.234"),
        reads("codes", "zip,n\n02134,1\n10115,2\n", "zip:string n:integer", "02134|1 / 10115|2"),
        reads("uneven leading zeros", "k,v\na,007\nb,12\n", "k:string v:string?", "a|007 / b|12"),
        reads(
            "leading zeros as numbers",
            "k,v\na,007\nb,-03\n",
            "k:string v:integer",
            "a|7 / b|-3",
            "type=v:integer"),
        reads("a telephone's plus", "k,v\na,+4712345678\n", "k:string v:string", "a|+4712345678"),
        reads(
            "signs and marks",
            "k;v\na;+5\nb;−1 234,5\nc;1'000\nd;,5\ne;-0\n",
            "k:string v:decimal",
            "a|5 / b|-1234.5 / c|1000 / d|0.5 / e|0"),
        reads("exponents", "a,b\n1e3,1E-2\n", "a:integer b:decimal", "1000|0.01"),
        reads("two currencies", "k,v\na,$5\nb,€6\n", "k:string v:string?", "a|$5 / b|€6"),
        reads("a currency behind", "k;v\na;5,50 €\n", "k:string v:decimal", "a|5.5"),
        reads("101 digits", "k,v\na,1e100\n", "k:string v:string?", "a|1e100"),
        reads(
            "Namibia",
            "c,n\nNA,NA\nDE,1\nFR,#n/a\n",
            "c:string n:integer",
            "NA|null / DE|1 / FR|null"),
        reads(
            "a sentinel with a fraction",
            "k;v\na;-200,0\nb;3\n",
            "k:string v:integer",
            "a|null / b|3",
            "nullValue=-200"),
        reads(
            "a sentinel that reads in two ways",
            "k,v\na,-999.000\nb,3\n",
            "k:string v:integer",
            "a|null / b|3",
            "nullValue=-999"),
        reads("bare punctuation", "k,v\na,-\nb,?\nc,3\n", "k:string v:string?", "a|- / b|? / c|3"),
        reads(
            "ids and timestamps",
            "a,b\nA12,2024-01-31T10:00:00Z\n",
            "a:string b:timestamptz",
            "A12|2024-01-31T10:00:00"),
        reads(
            "dates with names",
            "k,d\na,31 Jan 2024\nb,1-feb-2024\nc,\"March 5, 2024\"\n",
            "k:string d:date",
            "a|2024-01-31 / b|2024-02-01 / c|2024-03-05"),
        reads(
            "a date that reads alike both ways",
            "k,d\na,01/01/2024\n",
            "k:string d:date",
            "a|2024-01-01"),
        reads(
            "no such day",
            "k,d\na,2023-02-29\nb,2023-02-28\n",
            "k:string d:string?",
            "a|2023-02-29 / b|2023-02-28"),
        reads(
            "dates without a header",
            "31 Jan 2024,x\n1 Feb 2024,y\n",
            "c1:date c2:string",
            "2024-01-31|x / 2024-02-01|y"),
        reads(
            "timestamps without a header",
            "2024-01-31 10:00,on\n2024-01-31 11:00,off\n",
            "c1:timestamp c2:string",
            "2024-01-31T10:00:00|on / 2024-01-31T11:00:00|off"),
        reads("one row of data", "Mon,9\n", "c1:string c2:integer", "Mon|9"),
        reads(
            "a row like the header, set off by quotes",
            "k,v\n\"k\",v\n",
            "k:string v:string",
            "k|v"),
        reads(
            "repeated and missing names",
            "a,A,,a_2\n1,2,3,4\n",
            "a:integer A_3:integer c3:integer a_2:integer",
            "1|2|3|4"),
        reads("an empty column at the left", ",a,b\n,x,1\n", "a:string b:integer", "x|1"),
        reads("a named column with no values", "a,b\n1,\n", "a:integer b:string", "1|null"),
        reads(
            "a spare delimiter on the rows alone",
            "a,b\nx,1,\ny,2,\n",
            "a:string b:integer",
            "x|1 / y|2"),
        reads(
            "a spare delimiter on the header alone",
            "a,b,\nx,1\ny,2\n",
            "a:string b:integer",
            "x|1 / y|2"),
        reads(
            "a first row with an empty end",
            "Mon,\nTue,3\nWed,4\n",
            "c1:string c2:integer",
            "Mon|null / Tue|3 / Wed|4"),
        reads(
            "a title straight above the header", "Sales\nk,v\na,1\n", "k:string v:integer", "a|1"),
        reads(
            "a title to skip unparsed",
            "\"Sales\" 2024\nk,v\na,1\n",
            "k:string v:integer",
            "a|1",
            "skipRows=1"),
        reads("punctuation for a name", "#,name\n1,Ann\n", "#:integer name:string", "1|Ann"),
        reads(
            "times and dates for names",
            "shop,09:00,31 Jan 2024\nA,5,7\n",
            "shop:string 09:00:integer 31 Jan 2024:integer",
            "A|5|7"),
        reads(
            "an address that could be a number",
            "ip,s\n192.168.100.200,1.234\n10.0.0.1,2.500\n",
            "ip:string s:decimal",
            "192.168.100.200|1.234 / 10.0.0.1|2.5"),
        reads("a name like a made one", ",c1\n0,10\n", "c1_2:integer c1:integer", "0|10"),
        reads(
            "a long number with a plus",
            "k,v\na,+12345678\n",
            "k:string v:integer",
            "a|12345678",
            "type=v:integer"),
        reads(
            "three places in an integer column",
            "k,n\na,1\nb,2.125\n",
            "k:string n:integer",
            "a|1",
            "type=n:integer",
            "onBadRow=skip"),
        reads(
            "full-width digits", "Mon,－４\nTue,１２．５\n", "c1:string c2:decimal", "Mon|-4 / Tue|12.5"),
        reads("other digits", "Mon,٤\nTue,3\n", "c1:string c2:string?", "Mon|٤ / Tue|3"),
        reads("given names", "a,1\nb,2\n", "k:string c2:integer", "a|1 / b|2", "column=k"),
        reads(
            "given names over a header",
            "x,y\na,1\n",
            "k:string v:integer",
            "a|1",
            "column=k",
            "column=v",
            "header=true"),
        reads("spaces kept", "k,v\n a , 1\n", "k:string v:integer", " a |1", "trim=false"),
        reads("NUL padding", "k,v\na\0\0,1\0\n\0\0", "k:string v:integer", "a|1"),
        reads(
            "text as it is",
            " a\tb \r\n\r\\N\ne\u0301\0",
            "line:string",
            " a\tb  /  / \\N / é",
            "format=text"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("readable")
  void aFileIsReadAsItWasMeant(
      String what, String file, String schema, String table, String[] options) {
    Read read = Read.csv(file, options);

    assertThat(read.schema()).as(what).isEqualTo(schema);
    assertThat(read.table()).as(what).isEqualTo(table);
  }

  private static Arguments refuses(String file, String mentions, String... options) {
    return arguments(file, mentions, options);
  }

  static Stream<Arguments> unreadable() {
    return Stream.of(
        refuses("", "file0 is empty"),
        refuses("\uFEFF", "is empty"),
        refuses("\n,,\n", "blank rows"),
        refuses("a,b\n1,2\n3\n4,5\n", "line 3 & 1 cell where 2 & onBadRow"),
        refuses("id,city,n\n1,Oslo,2\n2,Rio, Brazil,\n3,Rome,4\n", "line 3 & 4 cells where 3"),
        refuses("Oslo,1\nRome,2,3\nBern,4,5\n", "line 1 & skipRows"),
        refuses("a,b\n\"x\ny\",\"open\n", "line 3 & never closes & starts on line 2"),
        refuses("a,b\n1,\"x\"y\n", "line 2 & after its closing quote"),
        refuses("a,b\n1,\"x\n" + "2,y\n".repeat(400_000), "line 2 & quote"),
        refuses("a,b\nx\0y,1\n", "line 2 & NUL & encoding"),
        refuses("a,b\n1,x\n2,é\n", "line 3 & US-ASCII & encoding", "encoding=US-ASCII"),
        refuses("\uFEFFa,b\n", "byte-order mark & encoding=UTF-8", "encoding=windows-1252"),
        refuses("k,v\na,1\nb,1.5\n", "line 3 & '1.5' & not an integer", "type=v:integer"),
        refuses("k;v\na;1.234\n", "line 2 & decimal=point", "type=v:decimal"),
        refuses("k,v\na,1\n", "no column 'w'", "type=w:date"),
        refuses("x,1\n", "2 columns & 3 names", "column=a", "column=b", "column=c"),
        refuses("a\n", "only 1 lines", "skipRows=3"),
        refuses("%PDF-1.7", "binary"),
        refuses(
            "name,city\nAnn,Oslo\nBob,Rio, Brazil\nCy,Rome, Italy\n", "line 3 & 3 cells where 2"),
        refuses("A;x;1,5\nB;\"oops;2,5\nC;y;3,5\n", "line 2 & never closes"),
        refuses("a" + "\u0301".repeat(100_000) + "\u0316".repeat(100_000), "combining marks"),
        refuses("a\n" + "x".repeat(Read.LIMITS.lineBytes() + 1), "line 2 & limit of 1 MiB"),
        refuses(
            "é".repeat(Read.LIMITS.lineBytes() / 2 + 1), "line 1 & limit of 1 MiB", "format=text"),
        refuses("x,".repeat(2000) + "x", "limit of 2000 columns"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("unreadable")
  void aRefusalNamesItsPlaceAndCause(String file, String mentions, String[] options) {
    assertThatThrownBy(() -> Read.csv(file, options))
        .isInstanceOf(HowdahException.class)
        .hasMessageContainingAll(mentions.split(" & ", -1));
  }

  @Test
  void aLateRowCanChangeATypeAWayOrADroppedColumn() {
    Read read =
        Read.csv(
            "a;b;c;\n" + "1.50;1.234;01/02/2024;\n".repeat(5000) + "broken;2,5;1/31/2024;late\n");

    assertThat(read.schema()).isEqualTo("a:string? b:decimal c:date c4:string");
    assertThat(read.rows())
        .hasSize(5001)
        .first()
        .isEqualTo(Arrays.asList("1.50", "1234", "2024-01-02", null));
    assertThat(read.conversion().nullCounts()).containsExactly(0L, 0L, 0L, 5000L);
    assertThat(read.conversion().columns().get(0).unclear())
        .contains("'broken'", "file0, line 5002", "nullValue");
  }

  @Test
  void aWideFileIsNotOutvotedByADecimalCommaInEveryRow() {
    assertThat(Read.csv(("1;".repeat(99) + "2,5\n").repeat(3000)).conversion().columns())
        .hasSize(100);
  }

  @Test
  void skippedRowsAreListedAndLeaveNoMarkOnTheTypes() {
    Read read = Read.csv("k,v,n\na,1,1\nb,x,text\nc\nd,2,2\n", "type=v:integer", "onBadRow=skip");

    assertThat(read.schema()).isEqualTo("k:string v:integer n:integer");
    assertThat(read.rejects()).extracting(reject -> reject.get(1)).containsExactly("3", "4");
    assertThat(read.conversion().rowCount()).isEqualTo(2);
  }

  @Test
  void filesMustHaveTheSameColumnsInAnyOrder() {
    byte[] first = "k,v\na,1.5\n".getBytes(UTF_8);

    assertThat(Read.files(List.of(first, "V;K\n2,5;b\n".getBytes(UTF_8))).table())
        .isEqualTo("a|1.5 / b|2.5");
    assertThatThrownBy(() -> Read.files(List.of(first, "k,w\nb,2\n".getBytes(UTF_8))))
        .hasMessageContainingAll("file1 lacks the column 'v'", "file0");
  }

  @Test
  void aFileMayLackColumnsIfThatIsAskedFor() {
    Read read =
        Read.files(
            List.of("k,v\na,1\n".getBytes(UTF_8), "w,k\n2,b\n".getBytes(UTF_8)), "fill=true");

    assertThat(read.table()).isEqualTo("a|1|null / b|null|2");
    assertThat(read.conversion().nullCounts()).containsExactly(0L, 1L, 1L);
  }

  @Test
  void aFileOfQuotesThatNeverCloseIsRefusedBeforeItIsScannedOverAndOver() {
    assertThatThrownBy(() -> Read.csv("k,v\n" + "a\",\"b\n".repeat(100_000), "onBadRow=skip"))
        .hasMessageContaining("over the limit");
  }
}
