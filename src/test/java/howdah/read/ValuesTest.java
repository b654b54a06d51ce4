package howdah.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.error.Remedy;
import howdah.storage.Column;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What one column's values are read as. Values have bars between them, after the column's name. */
class ValuesTest {
  private static String fileOf(String column) {
    return Stream.of(column.split("\\|", -1))
        .map(value -> '"' + value.replace("\"", "\"\"") + "\",x\n")
        .collect(joining())
        .replaceFirst(",x\n", ",other\n");
  }

  private static String describe(Read read) {
    Column column = read.conversion().columns().get(0);
    return column.shownType()
        + (column.unit() == null ? "" : " in " + column.unit())
        + ": "
        + read.rows().stream().map(row -> row.get(0)).collect(joining("|"));
  }

  private static Dialogue upload(String column) {
    return Dialogue.start(fileOf(column), "header=true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      v|(90.25)|$1,500.00|($40.00)|- $20.00|5.00-|$(1)  => decimal in $: -90.25|1500|-40|-20|-5|-1
      v|9.5%|12.25 %|(1%)|0                             => decimal in %: 9.5|12.25|-1|0
      v|1,250.00 SEK|SEK 50.00|3.00- SEK                => decimal in SEK: 1250|50|-3
      v|R$ 1.234,50|R$5                                 => decimal in R$: 1234.5|5
      v|1,23,456.50|12,34,567                           => decimal: 123456.5|1234567
      v|1.234e3|1e3|2                                   => decimal: 1234|1000|2
      v|5|5.0|1.50|2.25                                 => decimal: 5|5|1.5|2.25
      v|2.5|3.50|4.25                                   => decimal: 2.5|3.5|4.25
      v|1.5|1.50|-2                                     => decimal: 1.5|1.5|-2
      v|1.250|2.500|0                                   => decimal: 1.25|2.5|0
      v|12,50|100,00                                    => decimal: 12.5|100
      v|1.200.000.000|1.100.200.150                     => integer: 1200000000|1100200150
      v|99,-|1.234,-|12,50|3,00+                        => decimal: 99|1234|12.5|3
      v|31. Januar 2024|1-okt-2024|3 de febrero de 2024|2024. 1. 31. => date: 2024-01-31|2024-10-01|2024-02-03|2024-01-31
      v|31.01.2024 9:05 Uhr|31 janv. 2024 9h05|Jan 31, 2024 @ 10:00:00.000 => timestamp: 2024-01-31T09:05:00|2024-01-31T09:05:00|2024-01-31T10:00:00
      v|9.05 am|10.00 pm                                => time: 09:05:00|22:00:00
      v|TRUE|false|True||NULL                           => boolean: true|false|true|null|null
      v|2024-01-31 10:00:00|NULL|\\N|2024-02-01         => timestamp: 2024-01-31T10:00:00|null|null|2024-02-01T00:00:00
      v|May 5, 2020, 10:10:57 PM|Tue, 3 Mar 2020 12:05 a.m. => timestamp: 2020-05-05T22:10:57|2020-03-03T00:05:00
      v|8/31/2015 9:05|10/1/2015 24:00                  => timestamp: 2015-08-31T09:05:00|2015-10-02T00:00:00
      v|31.01.2024 09:05:00,120|1. 2. 2024 9:05         => timestamp: 2024-01-31T09:05:00.12|2024-02-01T09:05:00
      v|January 3rd, 2024 at 9:05\u202FPM|2024-Jan-04 5pm => timestamp: 2024-01-03T21:05:00|2024-01-04T17:00:00
      v|2024-10-27T02:30:00+02:00|2024-10-26 22:00:00-05 => timestamptz: 2024-10-27T00:30:00|2024-10-27T03:00:00
      v|2021-10-11T12:55:00.123456789Z|2021-10-11 12:55 UTC => timestamptz: 2021-10-11T12:55:00.123456789|2021-10-11T12:55:00
      v|Wed Jan 03 2024 10:00:00 GMT+0100 (CET)|2024-01-03 10:00:00 +0000 UTC => timestamptz: 2024-01-03T09:00:00|2024-01-03T10:00:00
      v|Wednesday, January 3, 2024|31/Jan/2024|01FEB2024 => date: 2024-01-03|2024-01-31|2024-02-01
      v|2:00:00|9:05 PM|12:00 AM|23:59:59.5|24:00       => time: 02:00:00|21:05:00|00:00:00|23:59:59.5|24:00:00
      """)
  void aValueWithOneReadingIsReadWithNoQuestion(String column, String expected) {
    Dialogue dialogue = upload(column);

    assertThat(dialogue.question()).isNull();
    assertThat(describe(dialogue.read())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      v|192.168.100.200|192.168.100.201
      v|192.168.100.200|10.0.0.1|10.0.0.1:22
      v|12 Main St|5 Elm Road|221B Baker Street|1 W 5th Avenue
      v|12 Main St|14 Main St
      v|120 any st.
      v|12 Broadway|5 Elm|Storgata 12
      v|5th Avenue|42nd Street|3rd Street
      v|+4712345678|+12125550100
      v|+47 123 456 789|+44 20 7946 0958|+1 (555) 123-4567
      v|555-1234|(555) 123-4567|555.123.4567|030/1234567
      v|07700900123|0201234567|4712345678
      v|5551234567|555-123-4567|15551234567
      phone|612 345 678|698 765 432
      v|02134|10115|10115-1234
      zip|02134|2134|10115
      v|SW1A 1AA|M1 1AE|1012 AB
      v|85123A|71053|84406B|22752|POST
      v|536365|536366|C536379
      StockCode|21|4711|12A
      v|rs123|rs4567
      v|Set 1|Set 2|Set 10
      sort code|10-12-34|20-45-77
      address|12 Kingsway|9 Kingsway
      version|2.0|2|2.1
      v|A12|A7|A100
      v|Store 1|Store 2|Store 10
      v|12A|12B|14K
      v|E11.9|J45.20|I10
      v|2024-01|2024-02|2024-10
      v|2019-20|2020-21
      v|0-4|5-9|10-14|65+
      v|1.2.3|1.10.0|2.0.1
      version|1.8|1.9|1.10
      v|Alien|Heat|1917|Up|Jaws
      v|yes|no|true
      v|550e8400-e29b-41d4-a716-446655440000|00:1A:2B:3C:4D:5E
      v|John 3:16|Mark 1:1
      """)
  void anOrdinaryColumnOfTextIsReadAsItIsWithNoQuestion(String column) {
    Dialogue dialogue = upload(column);

    assertThat(dialogue.question()).isNull();
    assertThat(describe(dialogue.read())).isEqualTo("string: " + column.split("\\|", 2)[1]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      v|ND|ND|ND|<LOD|-|£952,953|£2,421,440.20  => decimal in £: null|null|null|null|null|952953|2421440.2
      v|sealed|sealed|sealed|sealed|9|10        => integer: null|null|null|null|9|10
      v|<0.5|9|10|<0.1                          => integer: null|9|10|null
      v|9 kg|10kg|2                             => decimal in kg: 9|10|2
      v|R9.00|R100.00|R25                       => decimal in R: 9|100|25
      price|R9|R100                             => decimal in R: 9|100
      v|Rs. 1,200|Rs.50                         => decimal in Rs.: 1200|50
      v|1 day|12 days                           => decimal in day: 1|12
      v|9C|10C|-3C                              => decimal in C: 9|10|-3
      v|2 Seasons|10 Seasons|1 Season           => decimal in Season: 2|10|1
      v|9.5%|12                                 => decimal in %: 9.5|12
      v|9 kg|500 g                              => string: 9 kg|500 g
      v|$5|€6                                   => string: $5|€6
      v|950|1.2K|800                            => string: 950|1.2K|800
      v|5K|2M                                   => string: 5K|2M
      v|5'11"|6'2"                              => string: 5'11"|6'2"
      v|1/2|3/4|10/3                            => string: 1/2|3/4|10/3
      v|1.1|1.9|1.10                            => string: 1.1|1.9|1.10
      v|1.5|1.50|2.25                           => decimal: 1.5|1.5|2.25
      v|1205|12E3|12000                         => string: 1205|12E3|12000
      v|1e3|1000|5                              => string: 1e3|1000|5
      v|007|12                                  => integer: 7|12
      v|(2019)|(2020)                           => string: (2019)|(2020)
      v|1,2|2,10                                => string: 1,2|2,10
      v|1,2|2,15                                => decimal: 1.2|2.15
      v|7.624|965|1.100|580                     => integer: 7624|965|1100|580
      v|1.5|2,25|3                              => decimal: 1.5|2.25|3
      v|4/23/20|12/1/69                         => date: 2020-04-23|1969-12-01
      v|1/2/68|3/4/20                           => date: 2068-02-01|2020-04-03
      v|23-Apr-20 9:05|1-Dec-19 10:00           => timestamp: 2020-04-23T09:05:00|2019-12-01T10:00:00
      v|99-12-31|20-04-23                       => date: 1999-12-31|2020-04-23
      v|20-04-23|19-12-01                       => date: 2020-04-23|2019-12-01
      v|01/02/2024|03/04/2024                   => date: 2024-01-02|2024-03-04
      v|2024-01-31|never|0000-00-00             => date: 2024-01-31|null|null
      v|2024-01-31 10:00 EST|2024-07-31 10:00 EDT => timestamptz: 2024-01-31T15:00:00|2024-07-31T14:00:00
      v|2024-01-31 10:00 IST|2024-07-31 10:00 IST => timestamp: 2024-01-31T10:00:00|2024-07-31T10:00:00
      v|2024-01-31T10:00+01:00|2024-01-31 10:00 => timestamptz: 2024-01-31T09:00:00|2024-01-31T10:00:00
      v|2024-01-31 10:00-11:00|2024-01-31 9:00-9:30 => string: 2024-01-31 10:00-11:00|2024-01-31 9:00-9:30
      v|17/May/2015:10:05:03 +0200|-            => timestamptz: 2015-05-17T08:05:03|null
      v|Wed Jan  3 10:05:03 2024|Sat Jan 13 10:05:03 2024 => timestamp: 2024-01-03T10:05:03|2024-01-13T10:05:03
      v|Sun Nov 3 01:30:00 EDT 2024|Sun Nov 3 01:30:00 EST 2024 => timestamptz: 2024-11-03T05:30:00|2024-11-03T06:30:00
      v|2023-9|2023-10|2024-1                   => date: 2023-09-01|2023-10-01|2024-01-01
      v|Jan 2024|Dec 2023                       => date: 2024-01-01|2023-12-01
      v|Q1 2024|Q4 2023                         => date: 2024-01-01|2023-10-01
      v|2024年1月31日|2024年10月1日              => date: 2024-01-31|2024-10-01
      v|31 marca 2024|3 lipca 2024              => string: 31 marca 2024|3 lipca 2024
      v|Januar 2024|März 2024                   => string: Januar 2024|März 2024
      v|1:23.456|10:01.000                      => string: 1:23.456|10:01.000
      v|2024-W1|2024-W2|2024-W10                => string: 2024-W1|2024-W2|2024-W10
      v|100.00 CR|25.50 DR                      => string: 100.00 CR|25.50 DR
      v|1.2万|9800|▲50|1,234[1]                 => string: 1.2万|9800|▲50|1,234[1]
      v|'9|'-10.25|100                          => decimal in ': 9|-10.25|100
      v|1E1|1E2|2E1                             => string: 1E1|1E2|2E1
      v|9|10|34|Shy|Away|Busy|Ill|Deaf          => integer: 9|10|34|null|null|null|null|null
      v|9:00:00|25:30:00|100:00:00              => string: 9:00:00|25:30:00|100:00:00
      v|9-Nov|10-Nov                            => string: 9-Nov|10-Nov
      """)
  void aDoubtIsAskedAboutAndARemedyGivesWhatWasMeant(String column, String meant) {
    Dialogue dialogue = upload(column);

    assertThat(dialogue.read().schema()).as("is unclear").contains("string?");
    dialogue.assertEveryRemedyWorks();
    assertThat(dialogue.leadsTo(read -> describe(read).equals(meant), 1))
        .as(dialogue.question())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      v|1|2|x|4           => type=v:integer => integer: 1|2|null|4
      v|1|2|2.5           => type=v:integer => decimal: 1|2|2.5
      v|1|2|3|1O          => type=v:integer => integer: 1|2|3|null
      v|950|800|1.2k      => type=v:decimal => string: 950|800|1.2k
      v|$5|$6|€6          => type=v:decimal => decimal in $: 5|6
      v|20240131|20240201 => type=v:date    => date: 2024-01-31|2024-02-01
      v|2024-01-31 10:00  => type=v:date    => timestamp: 2024-01-31T10:00:00
      v|17/May/2015:10:05:03 => type=v:date  => timestamp: 2015-05-17T10:05:03
      v|INV-12|INV-13     => type=v:integer => string: INV-12|INV-13
      v|Y|N|?             => type=v:boolean => boolean: true|false|null
      v|Jan 2024|soon     => datePattern=v:MMM yyyy => date: 2024-01-01|null
      """)
  void aCellThatBreaksAGivenTypeIsAskedAbout(String column, String option, String meant) {
    Dialogue dialogue = Dialogue.start(fileOf(column), "header=true", option);

    assertThat(dialogue.read()).as("is refused").isNull();
    dialogue.assertEveryRemedyWorks();
    assertThat(dialogue.leadsTo(read -> describe(read).equals(meant), 1))
        .as(dialogue.question())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      v|02134|10115       => type=v:integer
      v|yes|no            => type=v:boolean
      v|0|1               => type=v:boolean
      v|20240131|20240201 => datePattern=v:yyyyMMdd
      """)
  void aClearColumnKeepsAnotherReadingForAJobThatNeedsIt(String column, String remedy) {
    Column read = upload(column).read().conversion().columns().get(0);

    assertThat(read.unclear()).isNull();
    assertThat(read.remedies()).extracting(Remedy::inWords).containsExactly(remedy);
  }

  @ParameterizedTest
  @CsvSource({
    "v|007|12|100, true",
    "v|9|10|11|A3, true",
    "order_id|9|10|void, true",
    "v|9|10|broken, false",
    "v|05|-03|100, false",
    "id|9 kg|10 kg, false",
    "v|1.1|1.10, false"
  })
  void anUnclearColumnIsAnIdentifierOnlyIfThatIsPlain(String column, boolean identifier) {
    Column read = upload(column).read().conversion().columns().get(0);

    assertThat(read.unclear()).isNotNull();
    assertThat(read.identifier()).isEqualTo(identifier);
  }

  @Test
  void oneColumnsDoubtfulReadingNeverSettlesAnothers() {
    assertThat(Read.csv("host,s\n192.168.100.200,1.250\n192.168.100.201,2.500\n").table())
        .isEqualTo("192.168.100.200|1.25 / 192.168.100.201|2.5");
    for (String file :
        List.of(
            "a,b\n\"1,2\",1.250\n\"3,4\",2.500\n",
            "a\tb\n1,2\t1.250\n3,4\t2.500\n",
            "a;b\n1.1;1.250\n1.10;2.500\n",
            "a,b\n13/01/24,01/02/2024\n14/01/24,03/04/2024\n")) {
      assertThat(Read.csv(file).schema()).as(file).endsWith("b:string?");
    }
  }

  @Test
  void aNumberAsSmallAsADoubleIsReadExactly() {
    assertThat(Read.csv("k,p\na,1.25e-300\n").table()).isEqualTo("a|0." + "0".repeat(299) + "125");
  }

  @Test
  void manyMeasurementsOfVaryingWidthAreNumbers() {
    String rows =
        IntStream.range(0, 30_000)
            .mapToObj(
                i ->
                    "a,"
                        + (i % 2 == 0 ? "0." + (100_000 + i) : "45." + (100_000 + i) / 10 + "1")
                        + "\n")
            .collect(joining());

    assertThat(Read.csv("k,v\na,7.5\n" + rows).schema()).isEqualTo("k:string v:decimal");
  }

  @Test
  void betweenTabsOnlyNumbersThatRiseCouldBeLists() {
    assertThat(Read.csv("k\tv\na\t1,10\nb\t3,4\n").schema()).isEqualTo("k:string v:string?");
    assertThat(Read.csv("k\tv\na\t12,5\nb\t3,4\n").schema()).isEqualTo("k:string v:decimal");
  }

  @Test
  void aGivenMarkLeavesAColumnThatAllowsOnlyTheOther() {
    assertThat(Read.csv("a;b\n2.5;1.234\n", "decimal=comma").table()).isEqualTo("2.5|1234");
  }

  @Test
  void aCollisionIsFoundHoweverFarApartItsValuesAre() {
    String between =
        IntStream.range(0, 9000).mapToObj(i -> "x,2." + (i % 9 + 1) + "\n").collect(joining());

    assertThat(
            Read.csv("k,v\nx,1.1\n" + between + "x,1.10\n").conversion().columns().get(1).unclear())
        .contains("'1.1' (file0, line 2)", "'1.10' (file0, line 9003)");
  }

  @Test
  void aNullValueCanBeForOneColumnOrHaveAColonOfItsOwn() {
    String file = "age,balance,at\n-1,5,Err:502\n40,-1,9:05\n";

    assertThat(Read.csv(file, "nullValue=Age:-1", "nullValue=Err:502").table())
        .isEqualTo("null|5|null / 40|-1|09:05:00");
    assertThatThrownBy(() -> Read.csv(file, "nullValue=balence:-1"))
        .hasMessageContaining("Did you mean 'balance'");
  }
}
