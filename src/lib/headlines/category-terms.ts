// Model-labelled from general knowledge. In each table English comes first; `translated-terms.ts` has more.

export const CATEGORIES = [
  'conflict',
  'protest',
  'disaster',
  'diplomatic',
  'economic',
  'terrorism',
  'cyber',
  'health',
  'environmental',
  'military',
  'crime',
  'infrastructure',
  'tech',
  'general',
] as const;
export type Category = (typeof CATEGORIES)[number];

interface Terms {
  /** Outweighs a clear term of another category: a "ransomware attack on a hospital" is cyber. */
  readonly decisive?: string;
  /** Enough by itself. */
  readonly clear: string;
  /** Two are needed, or one in a category where a mistake raises no alarm. */
  readonly hints?: string;
}

/** Figures of speech, which hide the words in them. */
export const IDIOMS = `star wars, culture war*, war of words, tug of war, cold war, world war, civil war era, war chest,
  landslide victory, landslide win, by a landslide, flood of, floods in from, perfect storm, by storm, political storm,
  political earthquake, under fire, strikes deal, strike deal, strike a deal, strikes a deal, strikes down, strike down, coup de, a coup for, photo shoot*, think tank*, goes viral, box office bomb, panic attack*, shark attack*, west bank, crash course,
  charm offensive, explosion of, salvation army, turf war, bidding war, court battle, legal battle, conflicts of interest,
  conflict of interest, missing link, found dead, state of the union, arms dealer`;

export const CATEGORY_TERMS: Readonly<Record<Category, Terms>> = {
  conflict: {
    decisive: `airstrike*, air strike*, air raid*, drone strike*, missile strike*, drone attack*, missile attack*,
      rocket attack*, shelling, bombard*, coup, coup d'etat, tanker attack*, nuclear attack*, luftangriff*, bombardeo*, bombardeio*, putsch,
      golpe de estado, قصف, غارة, غارات, 空袭, 空爆, обстрел*`,
    clear: `war, invasion, invade*, ceasefire*, cease fire, truce, fighting, front line, frontline, artillery, rebels,
      militia*, insurgen*, shot down, shoots down, war crime*, genocide, massacre*, siege, blockade, counteroffensive,
      retaliat*, exchange fire, exchange of fire, firefight*, skirmish*, ambush*, border clash*,
      krieg, krieges, waffenruhe, guerre, cessez le feu, guerra, alto el fuego, cessar fogo, tregua, حرب, جنگ,
      اشتباكات, هدنة, 战争, 停火, 戦争, 停戦, войн*, युद्ध`,
    hints: `attack*, kill, killed, kills, killing, clash*, offensive, troops, forces, drone*, missile*, rocket*, civilians, soldiers,
      wounded, hostage*, conflict, seize*, captur*, bomb*, tanker*, hamas, hezbollah, houthi*, gaza, escalat*, angriff*,
      attaque*, ataque*, attacco, هجوم, حمله, 袭击, 攻撃, удар*`,
  },
  protest: {
    decisive: `general strike, hunger strike, on strike, strike action, vote to strike, votes to strike, strike ballot, walkout*, tear gas, protesters, protestors,
      demonstrators, streik*, warnstreik*, greve*, huelga*, sciopero`,
    clear: `protest*, riot*, unrest, uprising, sit in, picket*, curfew, demonstrations, walk out, manifestant*,
      manifestacion*, manifestacao, manifestacoes, demonstranten, احتجاج*, مظاهر*, اعتراضات, 抗议, 罢工, 抗議, протест*`,
    hints: 'rally, rallies, march, marches, activists, crackdown, boycott*, thousands, demonstration',
  },
  disaster: {
    decisive: `earthquake*, quake*, tsunami*, hurricane, typhoon*, cyclone*, wildfire*, bushfire*, plane crash*,
      erdbeben, seisme, terremoto*, sismo*, زلزال, زلزله, 地震, 台风, 台風, землетрясен*, भूकंप`,
    clear: `flood*, landslide*, mudslide*, avalanche*, tornado*, volcan*, eruption, aftershock*, tropical storm, blizzard,
      drought, famine, heatwave, heat wave, derail*, capsiz*, shipwreck, blaze, forest fire*, disaster, nuclear meltdown, train crash*,
      bus crash*, helicopter crash*, stampede, crowd crush, stadium crush, hochwasser, waldbrand*, unwetter, inondation*, incendi*, inundac*, enchente*,
      huracan, furacao, naufrag*, alluvione, acidente*, accidente, فيضان*, سيل, 洪水, наводнен*`,
    hints: `storm*, fire, fires, crash*, collaps*, rescue*, evacuat*, magnitude, explosion, blast, dead, death toll,
      dies, killed, kills, injured, missing, accident, sinks, rain, rains, snow, mortos, muertos, feridos, heridos, tote`,
  },
  diplomatic: {
    decisive: 'peace talks, peace plan, peace deal, nuclear talks, nuclear deal, ceasefire talks, state visit',
    clear: `diploma*, summit, treaty, ambassador*, embassy, envoy*, foreign minister*, foreign ministry, foreign policy,
      secretary of state, bilateral, security council, united nations, sanction*, G7, G20, BRICS, ASEAN, extradit*,
      travel advi*, travel warning*, strategic partnership, prisoner swap, prisoner exchange, official visit,
      high commission*, foreign secretary, external affairs, visa free, repatriat*, border dispute, sanktion*, gipfel*, botschafter*, aussenminister*, sommet, ambassadeur*, cumbre,
      embajad*, embaixad*, sancion*, sancoes, ONU, عقوبات, مفاوضات, تحريم*, مذاكرات, 外交, 制裁, 峰会, 首脳, санкци*, переговор*`,
    hints: `talks, negotiat*, ties, relations, visit*, meets, meeting, pact, accord, agreement, deal, UN, EU, nato, allies,
      alliance, peace, cooperation, partnership, aid, condemn*, warns, leaders`,
  },
  economic: {
    decisive:
      'trade war*, trade truce, tariff truce, price war*, trade deal*, trade talks, central bank, interest rate*, stock market*, oil price*',
    clear: `econom*, inflation, recession, GDP, tariff*, stocks, shares, bonds, unemployment, layoff*, job cuts, bankrupt*,
      earnings, revenue*, profit*, IPO, merger*, acquisition, investor*, investment*, exports, imports, IMF, OPEC, ECB, fed,
      federal reserve, rate cut*, rate hike*, wall street, dow, nasdaq, brent, crude, bitcoin, crypto*, currency, budget,
      deficit, debt, mortgage*, taxes, tax, free trade, FTA, WTO, world bank, manufacturing,
      sensex, nifty, rupee, yuan, valuation, takeover, buyout, supply chain*, forex, freight, wirtschaft*, konjunktur*, aktie*, borse, umsatz*, zolle,
      ubernahme, bourse, inflacion, inflacao, bolsa, arancel*, imposto*, impuesto*, juros, desemprego, PIB, اقتصاد*, تورم,
      经济, 关税, 股市, 経済, 関税, экономик*`,
    hints: `market*, price*, trade, trading, bank*, business*, compan*, industry, jobs, wages, sales, growth, billion*,
      dollar*, euro, euros, oil, gas, gold, silver, stock, invest*, financ*, fund*, retail*, export, import, supply, demand,
      shipping, insur*, ceo, airline*, factory, factories, consumer*, fuel, diesel, LNG, quarter*, preco*, precio*, mercado*, empresa*, milhoes, millones, milliarden`,
  },
  terrorism: {
    decisive: `terror*, suicide bomb*, suicide attack*, car bomb*, jihadi*, islamic state, isis, al qaeda, boko haram,
      shabaab, attentat*, atentado*, إرهاب*, داعش, 恐怖袭击, テロ, теракт*, आतंक*`,
    clear: 'extremist*, militants, bombing, IED, anschlag',
    hints: 'bomb, blast, gunmen, militant, hostage*',
  },
  cyber: {
    decisive: `cyber*, ransomware, malware, spyware, phishing, botnet*, ddos, zero day*, data breach*, CVE, hacker*,
      sicherheitsluck*, schwachstelle*, trojaner, ciberataque*, سيبراني*, سايبري, 黑客, 网络攻击, サイバー, кибер*`,
    clear:
      'hacked, hacking, hack, vulnerabilit*, backdoor*, security flaw*, data leak*, infostealer*, sicherheitsupdate*',
    hints: 'exploit*, flaw*, patch*, breach*, vpn, password*, leak*, encrypt*, credentials, lucke, lucken',
  },
  health: {
    decisive: 'pandemic*, epidemic*, cholera, ebola, mpox, monkeypox, measles, polio, bird flu, covid*, coronavirus',
    clear: `outbreak*, vaccin*, virus*, disease*, cancer*, malaria, dengue, flu, influenza, HIV, infection*, health,
      healthcare, medical, medicine*, patients, obesity, diabetes, alzheimer*, dementia, heart attack*, overdose*, opioid*,
      WHO, CDC, FDA, vitamin*, pharma*, clinical, mental health, gesundheit*, impf*, krankheit*, sante, salud, saude, vacun*, vacin*, gripe, doenca*, epidemi*, وباء,
      لقاح, 疫情, 疫苗, 感染, вакцин*`,
    hints: 'hospital*, doctor*, nurse*, drug, treatment*, cases, symptom*, surgery, study, diet, medico*',
  },
  environmental: {
    clear: `climate, global warming, emission*, pollut*, deforest*, biodiversity, oil spill*, endangered, wildlife,
      conservation, glacier*, coral*, greenhouse, environment*, microplastic*, net zero, air quality, smog, recycl*,
      renewable*, klima*, umwelt*, climat*, poluicao, contaminacion, ambiental, مناخ, 气候, 污染, 気候`,
    hints: 'carbon, species, plastic*, forest*, ocean*, solar, extinct*, waste, coal, ecosystem*, nature',
  },
  military: {
    decisive: 'missile test*, nuclear test*, military exercise*, military drill*, naval drill*, war games, arms deal*',
    clear: `military, army, navy, naval, air force, pentagon, warship*, submarine*, fighter jet*, aircraft carrier*,
      defence minist*, defense minist*, defense secretary, defence spending, defense spending, air defen*, ballistic,
      hypersonic, ICBM, nuclear weapon*, warhead*, conscription, martial law, drills, weapons, ammunition, jets, rafale, arms sale*, bomber, bombers, frigate*,
      bundeswehr, militar*, armee, militaire*, ejercito, exercito, esercito, جيش, ارتش, فوج*, عسكري*, 军事, 军演, 解放军,
      自衛隊, ミサイル, военн*, सेना`,
    hints: 'troops, soldiers, missile*, defence, defense, deploy*, nato, tanks, arms, nuclear, base, exercise*',
  },
  crime: {
    decisive: 'mass shooting*, school shooting*, money laundering, drug traffick*',
    clear: `murder*, homicide*, manslaughter, arrest*, kidnap*, abduct*, rape, raped, sexual assault, sexual abuse, robber*,
      theft, stolen, fraud*, scam*, brib*, corruption, smuggl*, traffick*, cartel*, gang, gangs, mafia, shooting, shot dead,
      gunman, stabb*, sentenced, convicted, indict*, jailed, guilty, charged, crime*, criminal*, cocaine, mord, festgenommen,
      festnahme*, betrug*, meurtre*, asesin*, detenid*, assassin*, homicidio*, detido*, preso, presos, roubo*, assalt*,
      furto*, corrupcao, corrupcion, trafico, omicidio, arrestat*, اعتقال, بازداشت, گرفتار, 逮捕, 殺人, 诈骗, убийств*, हत्या, गिरफ्तार`,
    hints: `police, suspect*, prison*, jail, trial, court, judge, prosecut*, accused, charges, investigat*, probe, victim*,
      abuse*, assault*, shot, killing, FBI, polizei, policia*, suspeit*, tribunal, prisao, acusad*, condenad*`,
  },
  infrastructure: {
    decisive: `blackout*, power outage*, power cut*, internet outage*, internet shutdown*, undersea cable*, subsea cable*,
      bridge collapse*, stromausfall, apagon, apagao, 停电, 停電`,
    clear: `outage*, pipeline*, power grid, power plant*, power station*, infrastructure, railway*, refiner*, water supply,
      without power, high speed rail, flights cancel*, airspace, sabotage*`,
    hints: `grid, dam, bridge*, port, ports, airport*, rail, metro, highway*, tunnel*, canal, strait, electricity, cable*,
      disrupt*, closed, closes, closure*, shut*, flights, train*, transit*, traffic`,
  },
  tech: {
    clear: `AI, artificial intelligence, chatgpt, openai, chatbot*, software, smartphone*, iphone*, ipad*, android, windows,
      linux, semiconductor*, chip, chips, chipmaker*, robot*, quantum, startup*, start up*, tech, technolog*, spacex, nasa,
      satellite*, spacecraft, 5G, app, apps, laptop*, browser*, computer*, self driving, data cent*, video game*,
      open source, java, javascript, python, github, API, SDK, compiler*, programming,
      firmware, hardware, processor*, CPU, GPU, SSD, USB, HDMI, OLED, bluetooth, wifi, WLAN, DNS, GPS, VR, macos, ios, firefox,
      playstation, xbox, nintendo, telescope*, astronaut*, asteroid*, orbit*, starlink, algorithm*, anthropic, KI, kunstliche intelligenz, prozessor*, tecnolog*, intelligence artificielle, inteligencia artificial,
      人工智能, 芯片, 半導体`,
    hints: `google, apple, microsoft, amazon, meta, facebook, samsung, intel, nvidia, tesla, twitter, tiktok, internet,
      digital*, cloud, developer*, device*, version, users, space, IBM, AMD, oracle, huawei, sony, mozilla, social media, server*`,
  },
  general: {
    decisive: `football, soccer, cricket, tennis, basketball, baseball, rugby, golf, olympic*, world cup, NBA, NFL, FIFA,
      champions league, premier league, super bowl, movie*, film, album, oscars, grammy*, horoscope*, recipe*, bundesliga, futebol, futbol`,
    clear:
      'actor, actress, singer, celebrity, tv series, novel, festival, museum, striker, coach, badminton, hockey, ODI, T20, bollywood',
  },
};
