import { distinct, sum } from '../collections.ts';

const SHORTEST = 5;
const NUMBER = /(?:\b([A-Z]{1,3}) )?((?=[\w./-]*\d)\w[\w./-]*(?: \d[\w./-]*)*)/g;

/** Without punctuation, "IMO" and leading zeros, which a spreadsheet drops. */
export function identifierKey(identifier: string): string {
  return identifier
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\d]/gu, '')
    .replace(/^(IMO(NUMBER|NO)?(?=\d{7}$))?0*/, '');
}

/** The numbers in prose such as "Passport no. A 0139243 (expired 2016)". Letters before one may be its series or a label. */
export function identifiersIn(text: string): string[] {
  const bare = text.replace(/\(.*?\)|\b(issued|expire[sd]).*/gi, ' ');
  return distinct(
    [...bare.matchAll(NUMBER)]
      .flatMap(([whole, series, number = '']) => (series && series !== 'IMO' ? [whole, number] : [number]))
      .map((identifier) => identifier.replace(/\W+$/, ''))
      .filter((identifier) => identifier.replace(/\W/g, '').length >= SHORTEST),
  );
}

export interface ImoNumber {
  readonly digits: string;
  /** Without "IMO" before them, seven digits may be any kind of number. */
  readonly isLabelled: boolean;
}

const IMO_NUMBER = /((?:I\.?M\.?O|ИМО)[^\p{L}\d]{0,4}(?:(?:number|no|nr|n)[^\p{L}\d]{0,4})?)?(?<!\d)(\d{7})(?!\d)/giu;

export function imoNumbersIn(text: string): ImoNumber[] {
  // A spreadsheet groups the digits of a number: IMO 9,187,629.
  const plain = text
    .normalize('NFKC')
    .replace(/(?<=IMO\D{0,12})\d(?:[ ,.'-]?\d){6}(?!\d)/gi, (digits) => digits.replace(/\D/g, ''));
  return Array.from(plain.matchAll(IMO_NUMBER), ([, label, digits = '']) => ({
    digits,
    isLabelled: label !== undefined,
  }));
}

/** The last digit checks the others. */
export function isHullNumber(digits: string): boolean {
  return sum(Array.from(digits.slice(0, 6), (digit, at) => Number(digit) * (7 - at))) % 10 === Number(digits[6]);
}
