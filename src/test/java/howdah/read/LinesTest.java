package howdah.read;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.read.line.Skipped;
import howdah.storage.Column;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Which lines of a file are its table. In the cases, ¶ ends a line and → is a tab. A table is its
 * names and then its rows.
 */
class LinesTest {
  private static Dialogue upload(String file, String options) {
    return Dialogue.start(
        file.replace('¶', '\n').replace('→', '\t'),
        options == null ? new String[0] : options.split("&", -1));
  }

  private static String describe(Read read) {
    return String.join("|", Column.names(read.conversion().columns())) + ": " + read.table();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      Report¶¶k,v¶a,1¶b,2¶Total,3¶                          => k|v: a|1 / b|2 => 1+1 title, 6+1 totals
      Run 7,Monday, June 3 2019¶wave,absorb¶40.0,0.12¶39.0,0.13¶ => wave|absorb: 40|0.12 / 39|0.13 => 1+1 title
      Serial,1234¶Rate,50¶¶time,value¶0.1,5¶0.2,6¶0.3,7¶     => time|value: 0.1|5 / 0.2|6 / 0.3|7 => 1+2 title
      Source,Office¶¶name,city¶Kim,Leeds¶Lee,York¶          => name|city: Kim|Leeds / Lee|York => 1+1 title
      Staff list¶Vorname,Ort¶Kim,Leeds¶Lee,York¶            => Vorname|Ort: Kim|Leeds / Lee|York => 1+1 title
      Staff,,¶Vorname,Ort,Team¶Kim,Leeds,A¶Lee,York,B¶      => Vorname|Ort|Team: Kim|Leeds|A / Lee|York|B => 1+1 title
      Sales, by month¶k,v¶a,1¶b,2¶                          => k|v: a|1 / b|2 => 1+1 title
      ,Sales,,Costs,¶shop,q1,q2,r1,r2¶a,1,2,3,4¶b,5,6,7,8¶  => shop|q1|q2|r1|r2: a|1|2|3|4 / b|5|6|7|8 => 1+1 title
      "Sales" 2024¶k,v¶a,1¶b,2¶                             => k|v: a|1 / b|2 => 1+1 title
      Daily readings¶Mon,9¶Tue,8¶                           => c1|c2: Mon|9 / Tue|8 => 1+1 title
      Daily readings¶¶level¶1¶2¶                            => level: 1 / 2 => 1+1 title
      sep=;¶k;v¶a;1¶                                        => k|v: a|1 => 1+1 title
      ~# Readings¶# Gaps, if any, are filled¶y,m,ppm¶1990,1,353.8¶1990,2,354.9¶~ => y|m|ppm: 1990|1|353.8 / 1990|2|354.9 => 1+2 comments
      ~# Free, "as is¶k,v¶a,1¶"b",2¶~                       => k|v: a|1 / b|2 => 1+1 comments
      ~## Format 4¶#CHROM,POS¶a,1¶b,2¶~                     => #CHROM|POS: a|1 / b|2 => 1+1 comments
      ~# name,city¶Kim,Leeds¶Lee,York¶~                     => # name|city: Kim|Leeds / Lee|York =>
      a,b,c¶1,2,3¶# restart¶# by,hand,ok¶7,8,9¶             => a|b|c: 1|2|3 / 7|8|9 => 3+2 comments
      tag,n¶#java,3¶#sql,4¶                                 => tag|n: #java|3 / #sql|4 =>
      n,k¶1,a¶#N/A,b¶                                       => n|k: 1|a / null|b =>
      name,score¶Kim,1¶name,score¶Max,3¶                    => name|score: Kim|1 / Max|3 => 3+1 repeated header
      Report,,¶a,b,c¶1,2,3¶Report,,¶\uFEFFa,b,c¶4,5,6¶      => a|b|c: 1|2|3 / 4|5|6 => 1+1 title, 4+1 title, 5+1 repeated header
      word¶the¶word¶                                        => word: the / word =>
      id,team,n¶101,a,3¶102,b,4¶¶Source: county survey¶     => id|team|n: 101|a|3 / 102|b|4 => 5+1 footer
      k,v,n¶a,1,2¶b,3,4¶,,¶Figures are provisional,,¶1 Estimated,,¶ => k|v|n: a|1|2 / b|3|4 => 5+2 footer
      k,v¶a,1¶b,2¶¶Source: ONS, 2020¶                       => k|v: a|1 / b|2 => 5+1 footer
      k,v¶a,1¶b,2¶(2 rows)¶                                 => k|v: a|1 / b|2 => 4+1 footer
      k,v¶a,1¶b,2¶TOTAL:,3¶¶Note: all is well¶              => k|v: a|1 / b|2 => 4+1 totals, 6+1 footer
      n¶1¶2¶¶Source: a survey¶                              => n: 1 / 2 => 5+1 footer
      m,d,w¶1,1,100¶1,2,250¶Totals, ,350¶                   => m|d|w: 1|1|100 / 1|2|250 => 4+1 totals
      k;v¶a;1.000,25 €¶b;2,5 €¶Summe;1.002,8 €¶             => k|v: a|1000.25 / b|2.5 => 4+1 totals
      ~# of items,"Unit¶price"¶1,2.5¶3,4.5¶~                => # of items|Unit¶price: 1|2.5 / 3|4.5 =>
      k,v¶a,1¶"k","v"¶b,2¶                                  => k|v: a|1 / b|2 => 3+1 repeated header
      firm,sales¶Shell,100¶Total,250¶Eni,70¶                => firm|sales: Shell|100 / Total|250 / Eni|70 =>
      firm,land¶Shell,UK¶Total,France¶                      => firm|land: Shell|UK / Total|France =>
      name,n¶Kim,1¶Lee,2¶¶Max Power,¶                       => name|n: Kim|1 / Lee|2 / Max Power|null =>
      year,k,v¶2024,a,1¶2024,b,2¶2024,Total,3¶              => year|k|v: 2024|a|1 / 2024|b|2 => 4+1 totals
      region,202401,202402¶A,5,6¶B,7,8¶                     => region|202401|202402: A|5|6 / B|7|8 =>
      region,0-14,15-64,65+¶A,5,6,7¶B,7,8,9¶                => region|0-14|15-64|65+: A|5|6|7 / B|7|8|9 =>
      ,Sales,,Costs,¶k,Q1,Q2,Q1,Q2¶A,1,2,3,4¶B,5,6,7,8¶     => k|Q1|Q2|Q1_2|Q2_2: A|1|2|3|4 / B|5|6|7|8 => 1+1 title
      Account,12345678¶Currency,GBP¶¶Date,Amount¶2024-01-31,5¶2024-02-01,6¶ => Date|Amount: 2024-01-31|5 / 2024-02-01|6 => 1+2 title
      Max Miller,,¶Kim,1,5¶Lee,2,6¶                         => c1|c2|c3: Max Miller|null|null / Kim|1|5 / Lee|2|6 =>
      name,,¶Kim,Leeds,a¶Lee,York,b¶                        => name|c2|c3: Kim|Leeds|a / Lee|York|b =>
      name,city¶----,----¶Kim,Leeds¶¶(1 row affected)¶      => name|city: Kim|Leeds => 2+1 title, 5+1 footer
      name¶Kim¶Lee¶(2 rows)¶                                => name: Kim / Lee => 4+1 footer
      k,v¶Total,5¶a,1¶b,2¶                                  => k|v: Total|5 / a|1 / b|2 =>
      id,film,year¶1,Up,2009¶2,Total Recall,1990¶           => id|film|year: 1|Up|2009 / 2|Total Recall|1990 =>
      Kim,,¶Lee,York,4¶Max,Hull,5¶                          => c1|c2|c3: Kim|null|null / Lee|York|4 / Max|Hull|5 =>
      k,v,w¶a,1,2¶b,2,3¶¶Confidential¶                      => k|v|w: a|1|2 / b|2|3 => 5+1 footer
      k,v¶a,1¶b,2¶,7¶                                       => k|v: a|1 / b|2 / null|7 =>
      task,due¶Eat,1¶Walk the dog,2¶Buy more milk,¶         => task|due: Eat|1 / Walk the dog|2 / Buy more milk|null =>
      town,1990,2000,2010¶Leeds,700,715,750¶York,170,181,198¶ => town|1990|2000|2010: Leeds|700|715|750 / York|170|181|198 =>
      region,2024-01-31,2024-02-29¶north,310,312¶           => region|2024-01-31|2024-02-29: north|310|312 =>
      id,1,2,3,4¶7,9,2,5,1¶8,3,3,1,6¶                       => id|1|2|3|4: 7|9|2|5|1 / 8|3|3|1|6 =>
      ,Ort¶0,Leeds¶1,York¶                                  => c1|Ort: 0|Leeds / 1|York =>
      Vorname,Ort,,¶Kim,Leeds,x,y¶Lee,York,z,w¶             => Vorname|Ort|c3|c4: Kim|Leeds|x|y / Lee|York|z|w =>
      1→000101→HILL TOP→25¶1→000102→WARD 10→31¶1→000103→WARD 5→47¶ => c1|c2|c3|c4: 1|000101|HILL TOP|25 / 1|000102|WARD 10|31 / 1|000103|WARD 5|47 =>
      12 Mar 2021,"Corner shop",Card,14.20¶                 => c1|c2|c3|c4: 2021-03-12|Corner shop|Card|14.2 =>
      T1,W1,yes¶T2,W2,no¶                                   => c1|c2|c3: T1|W1|yes / T2|W2|no =>
      kim@example.org,Kim¶lee@example.org,Lee¶              => c1|c2: kim@example.org|Kim / lee@example.org|Lee =>
      Nr;Ort¶1;Bonn¶2;Ulm¶3;Kiel¶                           => Nr|Ort: 1|Bonn / 2|Ulm / 3|Kiel =>
      Nr;Ort;Betrag¶17;Bonn;5¶4;Ulm;6¶                      => Nr|Ort|Betrag: 17|Bonn|5 / 4|Ulm|6 =>
      Host,Error,Missing,Late¶a,1,2,3¶b,4,5,6¶              => Host|Error|Missing|Late: a|1|2|3 / b|4|5|6 =>
      Kim,NA¶Lee,3¶Max,4¶                                   => c1|c2: Kim|null / Lee|3 / Max|4 =>
      x,y¶1,2¶3,4¶                                          => x|y: 1|2 / 3|4 =>
      day,act,sum,¶Mon,Buy,$5,¶Tue,Merger,¶Wed,Sell,$7,¶    => day|act|sum: Mon|Buy|5 / Tue|Merger|null / Wed|Sell|7 =>
      a,b¶1,2,¶3,4¶5,6¶                                     => a|b: 1|2 / 3|4 / 5|6 =>
      a,b¶1,x¶"",¶2,y¶                                      => a|b: 1|x / null|null / 2|y =>
      k,v¶¶a,1¶¶b,2¶¶c,3¶                                   => k|v: a|1 / b|2 / c|3 =>
      id→note¶1→"two¶lines"¶2→x¶                            => ~id|note: 1|two¶lines / 2|x~ =>
      genres¶Drama|War¶Comedy¶Action|Crime|Noir¶            => genres: Drama|War / Comedy / Action|Crime|Noir =>
      """)
  void everyLineIsAccountedForWithNoQuestion(String file, String table, String skipped) {
    Dialogue dialogue = upload(file, null);

    assertThat(dialogue.question()).isNull();
    assertThat(describe(dialogue.read())).isEqualTo(table.replace('¶', '\n'));
    assertThat(dialogue.read().skipped()).isEqualTo(skipped == null ? "" : skipped);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      country,2023¶France,68¶Italy,59¶                 => country|2023: France|68 / Italy|59
      Nr;Ort¶17;Bonn¶4;Ulm¶                            => Nr|Ort: 17|Bonn / 4|Ulm
      Pupil,Absent¶Kim,3¶Lee,0¶                        => Pupil|Absent: Kim|3 / Lee|0
      Ward,Not stated¶North,3¶South,0¶                 => Ward|Not stated: North|3 / South|0
      Well,Na¶east,1.5¶west,2.5¶                       => Well|Na: east|1.5 / west|2.5
      rent,2000¶food,68¶fuel,59¶                       => c1|c2: rent|2000 / food|68 / fuel|59
      Kim,2019,2020¶Lee,2011,2018¶Max,2015,2022¶       => c1|c2|c3: Kim|2019|2020 / Lee|2011|2018 / Max|2015|2022
      0,1,2¶5,9,4¶7,3,8¶                               => 0|1|2: 5|9|4 / 7|3|8
      Kim,sick,5¶Lee,3,4¶Max,2,1¶                    => c1|c2|c3: Kim|null|5 / Lee|3|4 / Max|2|1
      red,apple¶red,cherry¶red,rose¶green,pear¶        => c1|c2: red|apple / red|cherry / red|rose / green|pear
      genres¶Drama|War¶Action|Crime¶                   => genres: Drama|War / Action|Crime
      Film genres¶Drama|War¶Action|Crime¶              => Film genres: Drama|War / Action|Crime
      Betrag in Euro¶12,50¶7,25¶100,00¶                => Betrag in Euro: 12.5 / 7.25 / 100
      Full name¶Smith, John¶Doe, Jane¶                 => Full name: Smith, John / Doe, Jane
      Readings¶Mon,9¶Tue,8¶                            => c1|c2: Mon|9 / Tue|8
      name,city¶Kim,Leeds,x¶Lee,York,y¶Max,Hull,z¶     => name|city|c3: Kim|Leeds|x / Lee|York|y / Max|Hull|z
      mpg,cyl¶Mazda,21,6¶Fiat,32,4¶Volvo,22,4¶         => row|mpg|cyl: Mazda|21|6 / Fiat|32|4 / Volvo|22|4
      task,who,answer,Approve,Reject¶T1,W1,yes¶T2,W2,no¶ => task|who|answer|Approve|Reject: T1|W1|yes|null|null / T2|W2|no|null|null
      Oslo,1¶Rome,2,3¶Bern,4,5¶Riga,6,7¶               => c1|c2|c3: Oslo|1|null / Rome|2|3 / Bern|4|5 / Riga|6|7
      k,a,b¶x,1,2¶y,3¶z,5,6¶                           => k|a|b: x|1|2 / y|3|null / z|5|6
      name,score¶Kim,1¶Max,2¶Lee¶                      => name|score: Kim|1 / Max|2 / Lee|null
      a,b¶1,2¶3,4¶5¶                                   => a|b: 1|2 / 3|4
      a,b¶1,2¶3,4¶END¶                                 => a|b: 1|2 / 3|4
      t,temp¶s,°C¶1,20¶2,21¶3,22¶                      => t|temp: 1|20 / 2|21 / 3|22
      Report,May¶day,temp¶1,20¶2,21¶3,22¶              => day|temp: 1|20 / 2|21 / 3|22
      Count,17¶¶k,v¶a,1¶b,2¶c,3¶                       => k|v: a|1 / b|2 / c|3
      Mon,err¶Mon,9¶Fri,3¶                             => c1|c2: Mon|null / Mon|9 / Fri|3
      name,5%,95%¶a,1.5,2.5¶b,1.2,3.5¶                 => name|5%|95%: a|1.5|2.5 / b|1.2|3.5
      name,note¶Kim,x¶Lee,y¶¶Max,hello, world¶         => name|note: Kim|x / Lee|y
      k,v¶a,1¶b,2¶The office was closed,¶              => k|v: a|1 / b|2
      id,name¶1,Kim¶2,Lee¶3,Total¶                     => id|name: 1|Kim / 2|Lee / 3|Total
      k,v¶a,1¶b,2¶All shops,3¶                         => k|v: a|1 / b|2
      k,v¶a,1¶b,2¶c,3¶d,4¶e,5¶¶p,q,r,s¶x,1,2,3¶y,4,5,6¶z,7,8,9¶ => k|v: a|1 / b|2 / c|3 / d|4 / e|5
      k,v¶a,1¶b,3¶Grand total,4¶Average,2¶             => k|v: a|1 / b|3
      k,v¶Ann,1¶Bob,2¶Total,3¶Max,70¶                  => k|v: Ann|1 / Bob|2 / Total|3 / Max|70
      a,k,b¶1,x,2¶#3,y,4¶5,z,6¶                        => a|k|b: 1|x|2 / 5|z|6
      k,v¶a,1¶b,2¶Prices exclude tax,¶,¶,¶             => k|v: a|1 / b|2
      sample,400,450¶A,0.1,0.2¶B,0.3,0.4¶              => sample|400|450: A|0.1|0.2 / B|0.3|0.4
      ,0¶a,5¶b,7¶                                      => c1|0: a|5 / b|7
      US,United States¶FR,France¶DE,Germany¶           => c1|c2: US|United States / FR|France / DE|Germany
      12,50¶7,25¶100,00¶                               => c1: 12.5 / 7.25 / 100
      x y z¶1 2 3¶4 5 6¶                               => x|y|z: 1|2|3 / 4|5|6
      "a" "b"¶"x y" 1¶"z" 2¶                           => a|b: x y|1 / z|2
      ~  x   y¶  1  20 ¶100   3¶~                      => x|y: 1|20 / 100|3
      'id','name'¶'9','Lee'¶'10','Ann'¶                => id|name: 9|Lee / 10|Ann
      id,k,pay¶-,,$¶1,a,5¶2,b,6¶                       => id|k|pay: 1|a|5 / 2|b|6
      TOA5,st¶AT,REC,T¶TS,RN,Deg C¶,,Avg¶2024-01-31,1,9.5¶2024-02-01,2,9¶2024-02-02,3,8¶ => AT|REC|T: 2024-01-31|1|9.5 / 2024-02-01|2|9 / 2024-02-02|3|8
      Price,Close,High¶Ticker,AAPL,AAPL¶Date,,¶2024-01-02,9,10¶2024-01-03,10,11¶ => Price|Close|High: 2024-01-02|9|10 / 2024-01-03|10|11
      id,Age,Colour¶,Response,Red¶101,9,Red¶102,10,¶   => id|Age|Colour: 101|9|Red / 102|10|null
      Title,CPI¶CDID,D7BT¶Unit,Index¶2021,111.6¶2022,121.7¶2023,130.5¶ => Title|CPI: 2021|111.6 / 2022|121.7 / 2023|130.5
      Report,January,¶name,city,team¶Kim,Leeds,a¶Lee,York,b¶ => name|city|team: Kim|Leeds|a / Lee|York|b
      a,b¶1,2¶3,4¶¶c,d,e¶5,6,7¶8,9,10¶5,6,7¶           => a|b: 1|2 / 3|4
      day,to,sum¶2024-01-30,a,5¶2024-01-31,b,6¶¶Balance,,111¶ => day|to|sum: 2024-01-30|a|5 / 2024-01-31|b|6
      k,v¶a,10¶b,30¶Average,20¶                        => k|v: a|10 / b|30
      k,v¶Total,31¶a,10¶b,21¶                          => k|v: a|10 / b|21
      id,n¶1,a¶2,line one¶line two¶                    => id|n: 1|a / 2|line one
      size,36,38,40¶shirt,5,0,2¶coat,1,3,0¶            => size|36|38|40: shirt|5|0|2 / coat|1|3|0
      name,5,10¶Kim,21.5,45.2¶Lee,22.1,47¶             => name|5|10: Kim|21.5|45.2 / Lee|22.1|47
      Mon,shut,shut¶Tue,4,5¶Wed,6,7¶                   => Mon|shut|shut_2: Tue|4|5 / Wed|6|7
      Kim¶Lee,York,4¶Max,Hull,5¶                       => c1|c2|c3: Kim|null|null / Lee|York|4 / Max|Hull|5
      Sales,2024¶region,amount¶North,10¶South,20¶      => region|amount: North|10 / South|20
      Station,17¶day,temp¶Mon,10¶Tue,20¶               => day|temp: Mon|10 / Tue|20
      k,v¶a,1¶b,2¶Total,4¶                             => k|v: a|1 / b|2
      firm,sales¶Shell,100¶Eni,70¶Total,250¶           => firm|sales: Shell|100 / Eni|70 / Total|250
      k,v¶a,1¶b,2¶,3¶¶Source: us¶                      => k|v: a|1 / b|2
      k,v¶a,1¶b,2¶East Total,3¶c,4¶West Total,4¶Grand Total,7¶ => k|v: a|1 / b|2 / c|4
      id→t→y¶a→"Big Top→1990¶b→Plain→1991¶c→The 12"→1992¶ => id|t|y: a|"Big Top|1990 / b|Plain|1991 / c|The 12"|1992
      id→t¶a→"Weird Al" Live¶b→Plain¶                  => id|t: a|"Weird Al" Live / b|Plain
      id,t¶1,"The \\"Big\\" Top"¶2,"C:\\\\, too"¶      => id|t: 1|The "Big" Top / 2|C:\\, too
      id,t¶1,"5\\",6"¶2,x¶3,y¶                         => id|t: 1|5",6 / 2|x / 3|y
      id,t¶1,'Smith, J'¶2,'Doe'¶3,'Roe'¶               => id|t: 1|Smith, J / 2|Doe / 3|Roe
      id,note¶1,"a"¶2,"cut¶3,"c"¶4,"d"¶                => id|note: 1|a / 3|c / 4|d
      """)
  void aLineInDoubtIsAskedAboutAndARemedyGivesWhatWasMeant(String file, String meant) {
    Dialogue dialogue = upload(file, null);

    assertThat(dialogue.read()).as("is refused").isNull();
    assertThat(dialogue.question()).contains("file0, line ");
    dialogue.assertEveryRemedyWorks();
    assertThat(dialogue.leadsTo(read -> describe(read).equals(meant), 2))
        .as(dialogue.question())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      day,temp¶Mon,1¶Tue,2¶     => column=a&column=b => a|b: Mon|1 / Tue|2 =>
      name,city¶Kim,Leeds¶      => column=a&column=b => a|b: Kim|Leeds =>
      Kim,Leeds¶Lee,York¶       => column=a&column=b => a|b: Kim|Leeds / Lee|York =>
      //x,"y¶k,v¶a,1¶//b,2¶     => comment=//        => k|v: a|1 => 1+1 comments, 4+1 comments
      k,v¶a,1¶# b,x¶            => comment=none      => k|v: a|1 / # b|x =>
      k,v¶a,1¶b,2¶"c,3¶¶        => skipFooter=2      => k|v: a|1 => 3+2 footer
      k,v¶a,1¶Total,1¶          => totals=keep       => k|v: a|1 / Total|1 =>
      k,v¶Total,5¶a,1¶Total,9¶  => totals=skip       => k|v: Total|5 / a|1 => 4+1 totals
      a¶b,c¶d,e,f¶              => fill=true&header=false => c1|c2|c3: a|null|null / b|c|null / d|e|f =>
      a "b \\"c\\"" 1¶d "e" 2¶  => delimiter= &escape=backslash => c1|c2|c3: a|b "c"|1 / d|e|2 =>
      x¶y¶k,v¶a,1¶              => skipRows=2        => k|v: a|1 => 1+2 title
      """)
  void anOptionSettlesTheLines(String file, String options, String table, String skipped) {
    Read read = upload(file, options).read();

    assertThat(describe(read)).isEqualTo(table);
    assertThat(read.skipped()).isEqualTo(skipped == null ? "" : skipped);
  }

  @Test
  void controlAIsADelimiter() {
    assertThat(Read.csv("a,b\u00011\nc,d\u00012\n").table()).isEqualTo("a,b|1 / c,d|2");
  }

  @Test
  void totalsAreHeldToTheSumsOfALongFile() {
    String rows = "k,v\n" + "a,0.1\n".repeat(30_000);

    assertThat(Read.csv(rows + "Total,3000\n").skipped()).isEqualTo("30002+1 totals");
    assertThat(Dialogue.start(rows + "Total,3001\n").question())
        .contains("line 30002", "sum is 3000");
  }

  @Test
  void theAccountOfSkippedLinesIsCappedAndStillAddsUp() {
    List<Skipped> skipped =
        Read.csv("k,v\n" + "a,1\n# tick\n".repeat(5000)).conversion().readings().get(0).skipped();

    assertThat(skipped).hasSize(1001);
    assertThat(skipped.stream().mapToLong(Skipped::lines).sum()).isEqualTo(5000);
  }

  @Test
  void skippingMostOfAFileIsRefusedAndNeverSuggested() {
    String file = "k,v\na,x\nb,y\nc,z\nd,4\n";

    assertThat(Dialogue.start(file, "type=v:integer", "onBadRow=skip").question())
        .contains("3 of 4 rows", "line 2");
    assertThat(Dialogue.start(file, "type=v:integer").question()).doesNotContain("onBadRow");
  }
}
