import { expect, test } from "vitest";

import { readAnswerTable } from "./answerTable";

test.each([
  [
    '[["a \\"1\\"", 9007199254740993], [null, -1.50]]',
    [
      ['a "1"', "9007199254740993"],
      ["null", "-1.50"],
    ],
  ],
  ['[{"name": "Rex", "age": 3}]', [["Rex", "3"]]],
  ['["Rex", 3]', [["Rex"], ["3"]]],
  ["[]", []],
  ["[('Rex', 3)]", undefined],
  ["I do not know", undefined],
])("%s", (text, rows) => expect(readAnswerTable(text)).toEqual(rows));
