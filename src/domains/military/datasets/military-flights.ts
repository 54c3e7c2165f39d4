import { defineDerived, soleInput } from '../../../core/dataset/dataset.ts';
import { type MilitaryFlight, notableFirst, toMilitaryFlight } from '../model/military-flight.ts';
import { aircraftIdentities } from './aircraft-identities.ts';
import { militaryAircraft } from './military-aircraft.ts';

/** Notable ones first, and those on the ground last. */
export const militaryFlights = defineDerived({
  id: 'military-flights',
  inputs: { aircraft: militaryAircraft, identities: aircraftIdentities },
  derive: ({ aircraft }): MilitaryFlight[] => soleInput(aircraft).data.map(toMilitaryFlight).sort(notableFirst),
});

export interface FlightCounts {
  /** The country's own aircraft, and those whose country we cannot tell. */
  readonly own: number;
  readonly foreign: number;
}

/** Airborne military aircraft, by the ISO-2 code of the country that they are over. A country with none seen is absent. */
export const militaryFlightsByCountry = defineDerived({
  id: 'military-flights-by-country',
  inputs: { flights: militaryFlights },
  derive({ flights }): Record<string, FlightCounts> {
    const counts: Record<string, FlightCounts> = {};
    for (const { overCountry, operatorCountry = overCountry, onGround } of soleInput(flights).data) {
      if (!overCountry || onGround) continue;
      const { own = 0, foreign = 0 } = counts[overCountry] ?? {};
      counts[overCountry] = operatorCountry === overCountry ? { own: own + 1, foreign } : { own, foreign: foreign + 1 };
    }
    return counts;
  },
});
