import { euList } from '../../datasets/eu.ts';
import { ofacConsolidated, ofacSdn } from '../../datasets/ofac.ts';
import { ukList } from '../../datasets/uk.ts';
import { unList } from '../../datasets/un.ts';

export const LISTS = { 'ofac-sdn': ofacSdn, 'ofac-consolidated': ofacConsolidated, un: unList, eu: euList, uk: ukList };
export type ListId = keyof typeof LISTS;
export const LIST_IDS = Object.keys(LISTS) as ListId[];
