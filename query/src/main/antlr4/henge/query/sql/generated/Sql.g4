// Henge's SQL. Two habits keep parsing fast and its stack shallow: alternatives part within a token or two, and
// chains that may be long (AND, OR, UNION, joins) are loops, not recursion.
grammar Sql;

options { caseInsensitive = true; }

@lexer::members {
/** Reads on to the second of a pair of tags such as $$, which no regular rule can match. */
private void closeDollarQuote() {
    String tag = getText();
    StringBuilder read = new StringBuilder();
    while (read.indexOf(tag, Math.max(0, read.length() - tag.length())) < 0) {
        if (_input.LA(1) == EOF) {
            setType(UNEXPECTED);
            setText("'");
            return;
        }
        read.appendCodePoint(_input.LA(1));
        getInterpreter().consume(_input);
    }
}
}

statement : ((EXPLAIN (PLAN FOR | ANALYZE | '(' ANALYZE ')')?)? query | edit) ';'* EOF ;

// Tables, views and their rows

edit
    : CREATE TABLE ifAbsent? name ('(' tableElement (',' tableElement)* ')' | AS query)     # createTable
    | CREATE (OR REPLACE)? MATERIALIZED? VIEW ifAbsent? name columnNames? AS query          # createView
    | DROP (TABLE | MATERIALIZED? VIEW) ifPresent? name (',' name)* (CASCADE | RESTRICT)?   # drop
    | ALTER TABLE ifPresent? name alteration (',' alteration)*                              # alter
    | TRUNCATE TABLE? name (',' name)*                                                      # truncate
    | INSERT INTO name (AS identifier)? columnNames? (query | DEFAULT VALUES) onConflict?   # insert
    | UPDATE name alias? settings (FROM relation (',' relation)*)? (WHERE expression)?      # update
    | DELETE FROM name alias? (USING relation (',' relation)*)? (WHERE expression)?         # delete
    | (REFRESH MATERIALIZED VIEW CONCURRENTLY? name | FLUSH)                                # refresh
    ;

ifAbsent         : IF NOT EXISTS ;
ifPresent        : IF EXISTS ;
tableElement     : (CONSTRAINT identifier)? PRIMARY KEY columnNames | columnDefinition ;
columnDefinition : identifier type columnConstraint* ;
columnConstraint : PRIMARY KEY | NOT? NULL | DEFAULT value ;
onConflict       : ON CONFLICT columnNames? DO (NOTHING | UPDATE settings (WHERE expression)?) ;
settings         : SET setting (',' setting)* ;
setting          : identifier '=' expression ;

alteration
    : ADD COLUMN? ifAbsent? columnDefinition                     # addColumn
    | DROP COLUMN? ifPresent? identifier (CASCADE | RESTRICT)?   # dropColumn
    | RENAME TO identifier                                       # renameTable
    | RENAME COLUMN? identifier TO identifier                    # renameColumn
    ;

// Ingestion

ingestion
    : (INSERT INTO name | REPLACE INTO name OVERWRITE (ALL | WHERE anyTime)) query
      (PARTITIONED BY partitioning)? (CLUSTERED BY sortItem (',' sortItem)*)? ';'* EOF
    ;

partitioning : ALL TIME? | TIME_UNIT | STRING | identifier '(' column=identifier (TO TIME_UNIT | ',' STRING) ')' ;
anyTime      : everyTime (OR everyTime)* ;
everyTime    : timeTest (AND timeTest)* ;
timeTest     : NOT timeTest | '(' anyTime ')' | identifier (comparator instant | BETWEEN instant AND instant) ;
instant      : identifier STRING ;

// Queries

query        : (WITH namedQuery (',' namedQuery)*)? union orderBy? (limit offset? | offset limit?)? ;
namedQuery   : identifier columnNames? AS (NOT? MATERIALIZED)? '(' query ')' ;
union        : intersection (operators+=(UNION | EXCEPT) quantifier intersection)* ;
intersection : queryTerm (operators+=INTERSECT quantifier queryTerm)* ;
quantifier   : (ALL | DISTINCT)? ;
queryTerm    : select | VALUES expressions | '(' query ')' ;
orderBy      : ORDER BY sortItem (',' sortItem)* ;
sortItem     : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;
limit        : LIMIT (ALL | count) | FETCH (FIRST | NEXT) count? (ROW | ROWS) ONLY ;
offset       : OFFSET count (ROW | ROWS)? ;
count        : INTEGER | PARAMETER | NUMBERED_PARAMETER | STRING | NULL | '(' expression ')' ;

select
    : SELECT (DISTINCT ON '(' distinctOn=expressions ')' | quantifier) selectItem (',' selectItem)*
      (FROM relation (',' relation)*)?
      (WHERE where=expression)?
      (GROUP BY grouping (',' grouping)*)?
      (HAVING having=expression)?
      (WINDOW namedWindow (',' namedWindow)*)?
      (QUALIFY qualify=expression)?
    ;

selectItem : (name '.')? '*' | expression alias? ;

grouping
    : '(' ')'
    | (ROLLUP | CUBE) '(' expressions ')'
    | GROUPING SETS '(' grouping (',' grouping)* ')'
    | expression
    ;

namedWindow : identifier AS window ;
window      : '(' identifier?? (PARTITION BY expressions)? orderBy? frame? ')' ;
frame       : (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound) ;
frameBound  : CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING) ;

// FROM

relation : aliased join* ;
join     : (CROSS | NATURAL? (INNER | (LEFT | RIGHT | FULL) OUTER?)?) JOIN aliased (ON expression | USING columnNames)? ;
aliased  : source tableAlias? reshape* ;
reshape  : (pivot | unpivot) tableAlias? ;

source
    : LATERAL? UNNEST '(' expression ')' (WITH ORDINALITY)?  # unnest
    | TABLE '(' identifier '(' arguments ')' ')' extend?     # tableFunction
    | LATERAL? call (WITH ORDINALITY)?                       # called
    | '(' query ')'                                          # derived
    | '(' relation ')'                                       # nested
    | name                                                   # table
    ;

arguments   : argument (',' argument)* ;
argument    : (identifier '=>')? expression ;
extend      : EXTEND? '(' declared (',' declared)* ')' ;
declared    : column=identifier (identifier '(' STRING ')' | type) ;
pivot       : PIVOT '(' measures=labelledList FOR columnList IN '(' labels=labelledList ')' ')' ;
unpivot     : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' columnList FOR identifier IN '(' unpivoted (',' unpivoted)* ')' ')' ;
unpivoted   : columnList (AS value)? ;
labelledList: labelled (',' labelled)* ;
labelled    : expression alias? ;
columnList  : identifier | columnNames ;
tableAlias  : alias columnNames? ;
columnNames : '(' identifier (',' identifier)* ')' ;

// Expressions, from the loosest binding to the tightest

expressions : expression (',' expression)* ;
expression  : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : NOT* value test* ;

test
    : comparator (ALL | ANY | SOME) '(' (query | expression) ')'  # quantified
    | comparator value                                        # comparison
    | NOT? BETWEEN (SYMMETRIC | ASYMMETRIC)? value AND value  # between
    | NOT? IN '(' (query | expressions) ')'                   # in
    | NOT? (LIKE | ILIKE) value (ESCAPE value)?               # like
    | IS NOT? (NULL | UNKNOWN | TRUE | FALSE)                 # is
    | IS NOT? DISTINCT FROM value                             # distinctFrom
    ;

comparator : '=' | '<>' | '!=' | '<' | '<=' | '>' | '>=' ;

value
    : primary
    | value '[' index=expression ']'
    | value '[' low=expression? slice=':' high=expression? ']'
    | value '::' type
    | value COLLATE collation=name
    | sign=('+' | '-') value
    | value operator=AT TIME ZONE value
    | value operator='^' value
    | value operator=('*' | '/' | '%') value
    | value operator=('+' | '-') value
    | value operator=('||' | OPERATOR | QUALIFIED_OPERATOR) value
    ;

primary
    : (NULL | TRUE | FALSE | INTEGER | DECIMAL | STRING | UNICODE_STRING | ESCAPE_STRING | DOLLAR_STRING
        | PARAMETER | NUMBERED_PARAMETER)                                                       # literal
    | INTERVAL sign=('+' | '-')? (amount=STRING intervalUnits? | amount=INTEGER intervalUnits)  # interval
    | identifier ((WITH | WITHOUT) TIME ZONE)? STRING                                           # typedLiteral
    | '{' identifier value '}'                                                                  # escape
    | CASE operand=expression? when+ (ELSE otherwise=expression)? END                           # case
    | EXISTS '(' query ')'                                                                      # exists
    | ARRAY elements                                                                            # array
    | ARRAY '(' query ')'                                                                       # arrayOfRows
    | POSITION '(' value IN value (FROM value)? ')'                                             # position
    | JSON_OBJECT '(' (member (',' member)*)? ')'                                               # object
    | call                                                                                      # function
    | name                                                                                      # column
    | '(' query ')'                                                                             # subquery
    | '(' expressions ')' ('.' field=identifier)?                                               # parentheses
    ;

// One rule serves COUNT(*), CAST(a AS b), TRIM(BOTH a FROM b), EXTRACT(a FROM b), FLOOR(a TO b) and their kin.
call
    : (schema=identifier '.')? function=identifier '('
        (star='*' | quantifier side=(BOTH | LEADING | TRAILING)? expressions?)
        (FROM from=expression (FOR length=expression)? | TO unit=identifier | (AS | RETURNING) type | orderBy)?
      ')'
      (WITHIN GROUP '(' orderBy ')')?
      (FILTER '(' WHERE filter=expression ')')?
      (OVER (window | windowName=identifier))?
    ;

elements      : '[' (expressions | elements (',' elements)*)? ']' ;
when          : WHEN expressions THEN expression ;
member        : KEY? expression (VALUE | ':') expression ;
intervalUnits : TIME_UNIT ('(' INTEGER ')')? (TO TIME_UNIT)? ;

type
    : (identifier '.')? word=identifier (PRECISION | VARYING)? ('(' INTEGER (',' INTEGER)? ')')? ((WITH | WITHOUT) TIME ZONE)?
      (dimensions+=ARRAY | dimensions+='[' ']')*
    ;

// Names

name       : identifier ('.' identifier)* ;
alias      : AS identifier | plainWord ;
identifier : plainWord | clauseWord ;

plainWord
    : IDENTIFIER | QUOTED_IDENTIFIER | TIME_UNIT
    | ANY | ARRAY | ASC | ASYMMETRIC | BY | CUBE | CURRENT | DESC | END | ESCAPE | EXCLUDE | EXISTS | EXPLAIN
    | FILTER | FIRST | FOLLOWING | GROUPING | INCLUDE | INTERVAL | JSON_OBJECT | KEY | LAST | LATERAL | NEXT
    | NULLS | ONLY | ORDINALITY | OUTER | OVER | PARTITION | PLAN | POSITION | PRECEDING | PRECISION | RANGE
    | RETURNING | ROLLUP | ROW | ROWS | SETS | SOME | SYMMETRIC | TABLE | TIME | TO | UNBOUNDED | UNKNOWN | UNNEST
    | VALUE | VALUES | VARYING | WITHIN | WITHOUT | ZONE | INSERT | INTO | OVERWRITE | REPLACE
    | AT | COLLATE
    | ADD | ALTER | ANALYZE | CASCADE | COLUMN | CONCURRENTLY | CONFLICT | CONSTRAINT | CREATE | DEFAULT | DELETE | DO
    | DROP | FLUSH | IF | MATERIALIZED | NOTHING | PRIMARY | REFRESH | RENAME | RESTRICT | SET | TRUNCATE | UPDATE | VIEW
    ;

// These can follow a table or an expression, so as aliases they need AS.
clauseWord
    : CROSS | EXCEPT | FETCH | FULL | GROUP | ILIKE | INNER | INTERSECT | LEFT | LIKE | LIMIT | NATURAL | OFFSET
    | ORDER | PIVOT | QUALIFY | RIGHT | UNPIVOT | USING | WINDOW | CLUSTERED | EXTEND | PARTITIONED
    ;

ALL: 'ALL'; AND: 'AND'; ANY: 'ANY'; ARRAY: 'ARRAY'; AS: 'AS'; ASC: 'ASC'; ASYMMETRIC: 'ASYMMETRIC';
BETWEEN: 'BETWEEN'; BOTH: 'BOTH'; BY: 'BY'; CASE: 'CASE'; CROSS: 'CROSS'; CUBE: 'CUBE'; CURRENT: 'CURRENT';
DESC: 'DESC'; DISTINCT: 'DISTINCT'; ELSE: 'ELSE'; END: 'END'; ESCAPE: 'ESCAPE'; EXCEPT: 'EXCEPT'; EXCLUDE: 'EXCLUDE';
EXISTS: 'EXISTS'; EXPLAIN: 'EXPLAIN'; FALSE: 'FALSE'; FETCH: 'FETCH'; FILTER: 'FILTER'; FIRST: 'FIRST';
FOLLOWING: 'FOLLOWING'; FOR: 'FOR'; FROM: 'FROM'; FULL: 'FULL'; GROUP: 'GROUP'; GROUPING: 'GROUPING';
HAVING: 'HAVING'; ILIKE: 'ILIKE'; IN: 'IN'; INCLUDE: 'INCLUDE'; INNER: 'INNER'; INTERSECT: 'INTERSECT';
INTERVAL: 'INTERVAL'; IS: 'IS'; JOIN: 'JOIN'; JSON_OBJECT: 'JSON_OBJECT'; KEY: 'KEY'; LAST: 'LAST';
LATERAL: 'LATERAL'; LEADING: 'LEADING'; LEFT: 'LEFT'; LIKE: 'LIKE'; LIMIT: 'LIMIT'; NATURAL: 'NATURAL'; NEXT: 'NEXT';
NOT: 'NOT'; NULL: 'NULL'; NULLS: 'NULLS'; OFFSET: 'OFFSET'; ON: 'ON'; ONLY: 'ONLY'; OR: 'OR'; ORDER: 'ORDER';
ORDINALITY: 'ORDINALITY'; OUTER: 'OUTER'; OVER: 'OVER'; PARTITION: 'PARTITION'; PIVOT: 'PIVOT'; PLAN: 'PLAN';
POSITION: 'POSITION'; PRECEDING: 'PRECEDING'; PRECISION: 'PRECISION'; QUALIFY: 'QUALIFY'; RANGE: 'RANGE';
RETURNING: 'RETURNING'; RIGHT: 'RIGHT'; ROLLUP: 'ROLLUP'; ROW: 'ROW'; ROWS: 'ROWS'; SELECT: 'SELECT'; SETS: 'SETS';
SOME: 'SOME'; SYMMETRIC: 'SYMMETRIC'; TABLE: 'TABLE'; THEN: 'THEN'; TIME: 'TIME'; TO: 'TO'; TRAILING: 'TRAILING';
TRUE: 'TRUE'; UNBOUNDED: 'UNBOUNDED'; UNION: 'UNION'; UNKNOWN: 'UNKNOWN'; UNNEST: 'UNNEST'; UNPIVOT: 'UNPIVOT';
USING: 'USING'; VALUE: 'VALUE'; VALUES: 'VALUES'; VARYING: 'VARYING'; WHEN: 'WHEN'; WHERE: 'WHERE'; WINDOW: 'WINDOW';
WITH: 'WITH'; WITHIN: 'WITHIN'; WITHOUT: 'WITHOUT'; ZONE: 'ZONE';

CLUSTERED: 'CLUSTERED'; EXTEND: 'EXTEND'; INSERT: 'INSERT'; INTO: 'INTO'; OVERWRITE: 'OVERWRITE';
PARTITIONED: 'PARTITIONED'; REPLACE: 'REPLACE';

AT: 'AT'; COLLATE: 'COLLATE';

ADD: 'ADD'; ALTER: 'ALTER'; ANALYZE: 'ANALYZE'; CASCADE: 'CASCADE'; COLUMN: 'COLUMN'; CONCURRENTLY: 'CONCURRENTLY';
CONFLICT: 'CONFLICT'; CONSTRAINT: 'CONSTRAINT'; CREATE: 'CREATE'; DEFAULT: 'DEFAULT'; DELETE: 'DELETE';
DO: 'DO'; DROP: 'DROP'; FLUSH: 'FLUSH'; IF: 'IF'; MATERIALIZED: 'MATERIALIZED';
NOTHING: 'NOTHING'; PRIMARY: 'PRIMARY'; REFRESH: 'REFRESH'; RENAME: 'RENAME'; RESTRICT: 'RESTRICT';
SET: 'SET'; TRUNCATE: 'TRUNCATE'; UPDATE: 'UPDATE'; VIEW: 'VIEW';

TIME_UNIT
    : ('YEAR' | 'QUARTER' | 'MONTH' | 'WEEK' | 'DAY' | 'HOUR' | 'MINUTE' | ('MILLI' | 'MICRO')? 'SECOND') 'S'?
    ;

OPERATOR           : '!'? ('~' | '~~') '*'? | ('->' | '#>') '>'? | '@>' | '<@' | '&&' | '<<' | '>>' | [&|#] ;
QUALIFIED_OPERATOR : 'OPERATOR(PG_CATALOG.' [~!*=<>+/|&@#^%-]+ ')' ;
NUMBERED_PARAMETER : '$' DIGITS ;
ESCAPE_STRING      : 'E\'' (~['\\] | '\'\'' | '\\' .)* '\'' ;
DOLLAR_STRING      : '$' (LETTER (LETTER | [0-9])*)? '$' { closeDollarQuote(); } ;

PARAMETER         : '?' ;
STRING            : ('N' | '_UTF8' | '_UTF16')? QUOTED_TEXT ;
UNICODE_STRING    : 'U&' QUOTED_TEXT ;
INTEGER           : DIGITS ;
DECIMAL           : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('E' [+-]? DIGITS)? ;
IDENTIFIER        : LETTER (LETTER | [0-9$])* ;
QUOTED_IDENTIFIER : '"' (~'"' | '""')* '"' ;
COMMENT           : ('--' ~[\r\n]* | '/*' .*? '*/') -> skip ;
SPACE             : [ \t\r\n\f\u00A0]+ -> skip ;

// Left for the parser to refuse, so that all mistakes are reported in one way.
UNEXPECTED : . ;

fragment QUOTED_TEXT : '\'' (~'\'' | '\'\'')* '\'' ;
fragment DIGITS : [0-9]+ ;
fragment LETTER options { caseInsensitive = false; } : [_\p{Letter}\p{Mark}] ;
